import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");

const made: string[] = [];
process.on("exit", () => {
  for (const directory of made) rmSync(directory, { recursive: true, force: true, maxRetries: 3 });
});

/** A new directory that goes when the process does. */
export function scratch() {
  const directory = mkdtempSync(join(tmpdir(), "riplog-test-"));
  made.push(directory);
  return directory;
}

/** Copies into `target` what `make(directory)` makes. It is made once, and kept for later runs under `name`. */
export async function copyOfTemplate(
  name: string,
  make: (directory: string) => string | Promise<string>,
  target: string,
) {
  const cache = join(ROOT, "node_modules/.cache/riplog");
  const template = join(cache, name);
  if (!existsSync(template)) {
    const draft = `${template}.${process.pid}`;
    mkdirSync(cache, { recursive: true });
    cpSync(await make(scratch()), draft, { recursive: true });
    try {
      renameSync(draft, template);
    } catch {
      // Another test process made it meanwhile.
      rmSync(draft, { recursive: true });
    }
  }
  cpSync(template, target, { recursive: true });
}

export async function freePort() {
  const server = createServer();
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}

/** The path of a program on PATH or in one of `elsewhere`, if it is installed. */
export const findProgram = (name: string, elsewhere: string[] = []) =>
  [...(process.env.PATH ?? "").split(delimiter), ...elsewhere]
    .map((directory) => join(directory, name))
    .find(existsSync);

/** Polls until `condition` answers something, and answers that. */
export async function eventually<Result>(
  condition: () => Result | Promise<Result>,
  what = "the condition",
  ms = 60_000,
) {
  for (const deadline = Date.now() + ms; Date.now() < deadline; ) {
    const result = await condition();
    if (result) return result;
    await new Promise((resume) => setTimeout(resume, 20));
  }
  throw new Error(`Gave up waiting for ${what}`);
}
