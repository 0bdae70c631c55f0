import { failure } from "../domain/envelope.ts";
import { Refusal, refuse } from "../domain/errors.ts";
import { Client } from "./client/client.ts";
import { Failed } from "./client/failed.ts";
import { isCommand } from "./command.ts";
import { migrateIfNeeded } from "./config/migrate.ts";
import { commandHelp, groupHelp } from "./help.ts";
import { type OutputFlags, printFailure, printResult } from "./output.ts";
import { findCommand, parseCommandLine, partFields, wantsFlag } from "./parse.ts";
import { tree } from "./tree.ts";

async function main(words: string[]): Promise<void> {
  // Read ahead of the rest, so that even a usage error is printed in the form that was asked for.
  const output: OutputFlags = {
    json: wantsFlag(words, "--json"),
    pretty: wantsFlag(words, "--pretty"),
    detailedExitCodes: wantsFlag(words, "--detailed-exit-codes"),
  };
  const path: string[] = [];
  let client: Client | undefined;
  try {
    const { node, rest } = await findCommand(tree, words, path);
    const wantsHelp = wantsFlag(rest, "--help") || wantsFlag(rest, "-h");
    if (!isCommand(node)) {
      if (wantsFlag(rest, "--version") || wantsFlag(rest, "-V")) return console.log(VERSION);
      if (wantsHelp || path.length === 0) return console.log(groupHelp(path, node));
      throw refuse("USAGE", `\`rip ${path.join(" ")}\` needs a command: ${Object.keys(node).join(", ")}.`);
    }
    if (wantsHelp) return console.log(commandHelp(path, node));

    if (node.ownsStdout) Object.assign(output, { json: false, pretty: true });
    const { declared, fields } = partFields(node, rest);
    const { args, flags, globals } = parseCommandLine(node, declared);
    await migrateIfNeeded();
    client = new Client(globals, rest);
    await printResult(await node.run({ args, flags, fields, client }), node, output);
  } catch (error) {
    printFailure(
      error instanceof Failed ? error.envelope : failure(path.join(".") || "rip", asRefusal(error)),
      output,
    );
  } finally {
    await client?.close();
  }
}

/** The engine is bundled apart from the CLI, so its refusals are of another class with the same fields. */
function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal || (error instanceof Error && "fields" in error)) return error as Refusal;
  return refuse("INTERNAL_ERROR", `rip met a fault: ${error instanceof Error ? error.message : error}`);
}

/** The build supplies it. */
declare const VERSION: string;

const typed = process.argv.slice(2);
void main(typed[0] === "help" ? [...typed.slice(1), "--help"] : typed);
