import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { invalid, refuse } from "../../domain/errors.ts";
import { readText } from "../files.ts";

/** Lines that were pasted ahead of their questions. */
const typed: string[] = [];

/** Asks on stderr, since stdout is for the answer of the command. */
export async function ask(question: string, { hidden = false } = {}): Promise<string> {
  if (!process.stdin.isTTY)
    throw refuse("TERMINAL_REQUIRED", "This needs an operator's password, and there is no terminal.");
  if (typed.length === 0) {
    const output = hidden ? new Writable({ write: (_typed, _encoding, done) => done() }) : process.stderr;
    const reader = createInterface({ input: process.stdin, output, terminal: true, prompt: question });
    if (hidden) process.stderr.write(question);
    else reader.prompt();
    reader.on("line", (line) => typed.push(line));
    await new Promise((done) => reader.once("line", done).once("close", done));
    reader.close();
    if (hidden) process.stderr.write("\n");
  }
  const line = typed.shift();
  if (line === undefined) throw refuse("USAGE", "The question was not answered.");
  return line;
}

export const pipedPassword = async () => (await readText("-")).replace(/\r?\n$/, "");

export async function newPassword(flags: { "password-stdin"?: true } = {}): Promise<string> {
  if (flags["password-stdin"]) return pipedPassword();
  const password = await ask("New password: ", { hidden: true });
  if (password === (await ask("New password again: ", { hidden: true }))) return password;
  throw invalid("password", "was not typed the same way twice");
}
