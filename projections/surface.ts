import sql from "sql-template-tag";
import { SurfaceDeleted } from "../domain/surface/events.ts";
import { Surface, SurfaceRevision, Template } from "../domain/surface/state.ts";
import { surfaceRevisions, surfaces, surfaceTemplates } from "../readmodels/surface/tables.ts";
import { keep, on, type Projection } from "./projection.ts";

const removeRevisions = on(SurfaceDeleted, ({ surfaceId }, { rows }) =>
  rows.run(surfaceRevisions, sql`delete from surface_revisions where surface_id = ${surfaceId}`),
);

export const surfaceProjections: Projection[] = [
  { ...keep(Surface, surfaces), reactions: [removeRevisions] },
  keep(SurfaceRevision, surfaceRevisions, { cached: false }),
  keep(Template, surfaceTemplates),
];
