import sql from "sql-template-tag";
import { ArtifactDeleted } from "../domain/artifact/events.ts";
import { Star } from "../domain/artifact/star.ts";
import { Artifact } from "../domain/artifact/state.ts";
import { Version } from "../domain/artifact/version.ts";
import { artifacts, stars, versions } from "../readmodels/artifact/tables.ts";
import { tableRows } from "../readmodels/table/tables.ts";
import { keep, on, type Projection } from "./projection.ts";

const removeParts = on(ArtifactDeleted, ({ artifactId, type }, { rows }) => {
  if (type === "table") rows.run(tableRows, sql`delete from table_rows where table_id = ${artifactId}`);
  else rows.run(versions, sql`delete from versions where artifact_id = ${artifactId}`);
  rows.run(stars, sql`delete from stars where artifact_id = ${artifactId}`);
});

export const artifactProjections: Projection[] = [
  { ...keep(Artifact, artifacts), reactions: [removeParts] },
  keep(Version, versions, { cached: false }),
  keep(Star, stars, { cached: false }),
];
