import { join } from "node:path";
import { describe } from "node:test";
import { openEmbedded } from "../../src/db/embedded/open.ts";
import { PGLITE_VERSION } from "../../src/db/embedded/version.ts";
import { startPostgres, withoutPostgres } from "./postgres.ts";
import { copyOfTemplate, scratch } from "./scratch.ts";

/** The kind of store for suites that do not choose. Postgres takes half the time. */
const USUAL_STORE = process.env.RIPLOG_TEST_STORE ?? (withoutPostgres ? "embedded" : "postgres");

let postgres: ReturnType<typeof startPostgres> | undefined;

/** The environment of a server on a new, empty store. */
export async function newStore(kind = USUAL_STORE): Promise<Record<string, string>> {
  const home = scratch();
  const env = {
    RIPLOG_DATA_DIR: join(home, "data"),
    XDG_STATE_HOME: join(home, "state"),
    RIPLOG_LOG_LEVEL: process.env.RIPLOG_LOG_LEVEL ?? "silent",
  };
  if (kind === "postgres") {
    postgres ??= startPostgres();
    return { ...env, RIPLOG_DATABASE_URL: await (await postgres).createDatabase() };
  }
  // Creating a PGlite database takes seconds, and copying an empty one does not.
  const create = async (directory: string) => {
    await (await openEmbedded(directory, console)).close();
    return directory;
  };
  await copyOfTemplate(`pglite-${PGLITE_VERSION}`, create, env.RIPLOG_DATA_DIR);
  return env;
}

/** Declares the same suite for each kind of store. */
export function describeEachStore(name: string, suite: (kind: string) => void) {
  describe(`${name}, on the embedded store`, () => suite("embedded"));
  describe(`${name}, on Postgres`, { skip: withoutPostgres }, () => suite("postgres"));
}
