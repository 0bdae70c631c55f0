import { appendFileSync, existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { refuse } from "../../domain/errors.ts";
import { readConfigFile, writable, writeConfigFile } from "../config/directory.ts";

/** How a client starts `rip mcp`. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
}

interface McpClient {
  path(): string;
  text(launch: Launch): string;
  write(path: string, launch: Launch): void;
}

/** A client whose JSON file, in the working directory, lists its servers under `field`. */
function withJson(file: string, field: string): McpClient {
  const adding = (config: Record<string, object> | undefined, launch: Launch) => ({
    ...config,
    [field]: { ...config?.[field], riplog: { type: "stdio", ...launch } },
  });
  return {
    path: () => file,
    text: (launch) => JSON.stringify(adding({}, launch), null, 2),
    write: (path, launch) =>
      writeConfigFile(existsSync(path) ? realpathSync(path) : path, adding(readConfigFile(path), launch)),
  };
}

/** TOML reads JSON's strings, and its arrays of them. */
function tomlTable({ command, args, env }: Launch): string {
  const variables = Object.entries(env).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return `[mcp_servers.riplog]
command = ${JSON.stringify(command)}
args = ${JSON.stringify(args)}
env = { ${variables.join(", ")} }`;
}

/** The table just as `tomlTable` writes it. */
const OUR_TABLE = /^\[mcp_servers\.riplog\]\ncommand = ".*"\nargs = \[.*\]\nenv = \{.*\}$/m;

/** Any other way of saying something about that server, to which a second table would be an error. */
const OTHER_MENTION =
  /^\s*(\[?\s*mcp_servers\s*\.\s*["']?riplog["']?\s*[.=\]]|["']?riplog["']?\s*[.=]|mcp_servers\s*=)/m;

/** Its file is edited as text, because parsing and printing it would lose the comments. */
const codex: McpClient = {
  path: () => join(process.env.CODEX_HOME || join(homedir(), ".codex"), "config.toml"),
  text: tomlTable,
  write(path, launch) {
    const before = writable(path, () => (existsSync(path) ? readFileSync(path, "utf8") : ""));
    if (OTHER_MENTION.test(before.replace(OUR_TABLE, "")))
      throw refuse("CONFIG_UNREADABLE", `${path} has an entry for riplog that rip did not write.`);
    const table = tomlTable(launch);
    writable(path, () =>
      OUR_TABLE.test(before)
        ? writeFileSync(
            path,
            before.replace(OUR_TABLE, () => table),
          )
        : appendFileSync(path, `${before && "\n"}${table}\n`, { mode: 0o600 }),
    );
  },
};

export const CLIENTS = new Map([
  ["claude", withJson(".mcp.json", "mcpServers")],
  ["cursor", withJson(".cursor/mcp.json", "mcpServers")],
  ["codex", codex],
  ["vscode", withJson(".vscode/mcp.json", "servers")],
]);
