import sql from "sql-template-tag";
import type { Version } from "../../domain/artifact/version.ts";
import type { World } from "../scope.ts";
import { versions } from "./tables.ts";

/** Numbers have gaps where versions were deleted. */
export async function versionBefore(
  { artifactId, version }: Version,
  world: World,
): Promise<Version | undefined> {
  const [earlier] = await world.query<Version>(sql`
    select ${versions.fields} from versions
    where artifact_id = ${artifactId} and version < ${version}
    order by version desc
    limit 1`);
  return earlier;
}
