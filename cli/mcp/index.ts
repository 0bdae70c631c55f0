import { refuse } from "../../domain/errors.ts";
import { command } from "../command.ts";
import { bridge } from "./bridge.ts";
import { selectionFlags } from "./flags.ts";
import { install } from "./install.ts";

export const mcp = command({
  summary: "Serve the current account's tools to an MCP client, on standard input and output.",
  example: "rip mcp --enable-writes --toolsets default,workspace",
  flags: selectionFlags,
  ownsStdout: true,
  subcommands: { install },
  async run({ flags, client }) {
    const { profile, key, offline } = client.globals;
    if (profile !== undefined)
      throw refuse("USAGE", "A tool acts as an account, and never with a --profile.");
    if (key !== undefined || offline) throw refuse("USAGE", "`rip mcp` takes neither --key nor --offline.");
    await bridge(client, { toolsets: flags.toolsets, writes: flags["enable-writes"] ?? false });
    return undefined;
  },
});
