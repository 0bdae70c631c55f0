import { availableParallelism, cpus, totalmem } from "node:os";
import manifest from "../../package.json" with { type: "json" };
import { PGLITE_VERSION } from "../../src/db/embedded/version.ts";
import { newDatabase, query } from "./database.ts";

export async function describeMachine(): Promise<string> {
  const [postgres] = await query<{ version: string; fsync: string }>(
    await newDatabase(),
    "select split_part(current_setting('server_version'), ' ', 1) as version, current_setting('fsync') as fsync",
  );
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return [
    `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, ${process.platform} ${process.arch}.`,
    `Riplog ${manifest.version}, Node ${process.versions.node}, PGlite ${PGLITE_VERSION}, Postgres ${postgres?.version} with fsync ${postgres?.fsync}.`,
    "The load, the servers and Postgres share those cores.",
  ].join("\n");
}
