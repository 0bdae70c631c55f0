import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { command, toggle } from "../command.ts";
import { findCredentials } from "../config/credentials.ts";
import { CLIENTS, type Launch } from "./clients.ts";
import { selectionFlags } from "./flags.ts";

export const install = command({
  summary: "Print the config with which claude, cursor, codex or vscode starts `rip mcp`, or write it.",
  example: "rip mcp install claude --enable-writes --write",
  args: ["client"],
  flags: {
    ...selectionFlags,
    write: toggle("Put it in the client's config file, and keep all else that is there."),
  },
  prints: "text",
  async run({ args, flags, client }) {
    const target = CLIENTS.get(args.client);
    if (!target) throw refuse("USAGE", `The client must be one of ${[...CLIENTS.keys()].join(", ")}.`);
    const { origin, href } = client.url;
    const account = findCredentials(client.globals.agent, client.config, origin)?.identity?.accountId;
    const configDir = process.env.TOKENRIP_CONFIG_DIR;
    // A desktop program has neither the shell's PATH nor its variables. The key stays out: the file may be shared.
    const launch: Launch = {
      command: process.execPath,
      args: [
        realpathSync(process.argv[1] ?? ""),
        "mcp",
        ...(account ? ["--agent", account] : []),
        ...(flags["enable-writes"] ? ["--enable-writes"] : []),
        ...(flags.toolsets ? ["--toolsets", flags.toolsets] : []),
      ],
      env: {
        TOKENRIP_API_URL: href.replace(/\/$/, ""),
        ...(configDir && { TOKENRIP_CONFIG_DIR: resolve(configDir) }),
      },
    };
    const path = resolve(target.path());
    if (flags.write) target.write(path, launch);
    else console.error(`This goes in ${path}, and --write puts it there.`);
    const written = flags.write ?? false;
    return success("mcp.install", { client: args.client, path, written, config: target.text(launch) });
  },
  text: ({ written, path, config }) => (written ? `Wrote riplog to ${path}. Restart the client.` : config),
});
