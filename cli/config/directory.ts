import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { refuse } from "../../domain/errors.ts";

/** The Tokenrip CLI's directory and files, so that its identities and scripts carry over. */
export const configPath = (...names: string[]) =>
  join(process.env.TOKENRIP_CONFIG_DIR || join(homedir(), ".config", "tokenrip"), ...names);

/** A damaged file is never taken for an empty one: the next save would destroy the keys in it. */
export function readConfigFile<Shape extends object>(path: string): Shape | undefined {
  try {
    return Object(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    throw refuse("CONFIG_UNREADABLE", `${path} cannot be read (${code ?? "it is not valid JSON"}).`);
  }
}

/** Replaces a file whole, readable by its owner alone. `flush` also gets it through a power cut. */
export function writeConfigFile(path: string, value: object, { flush = true } = {}): void {
  const draft = `${path}.${process.pid}.tmp`;
  writable(path, () => {
    writeFileSync(draft, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600, flush });
    renameSync(draft, path);
  });
}

/** Runs `write` once the directory that `path` is in exists. */
export function writable<Result>(path: string, write: () => Result): Result {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    return write();
  } catch (error) {
    throw refuse(
      "CONFIG_UNWRITABLE",
      `${path} cannot be written (${(error as NodeJS.ErrnoException).code}).`,
    );
  }
}
