import sql, { type Sql } from "sql-template-tag";
import Type from "typebox";
import { Fields, PageSize } from "../../domain/schema.ts";
import { DAY_MS, later } from "../../domain/time.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { inWorkspace, workspaceSubject } from "./subject.ts";
import { headingFields, NoteHeading } from "./view.ts";

const Days = (usual: number) =>
  Type.Optional(Type.Integer({ minimum: 0, maximum: 36_500, description: `${usual} unless given.` }));

const Notes = Type.Array(NoteHeading);

export const worklist = read({
  name: "workspace.worklist",
  summary: "List the notes that want attention, the longest untouched first.",
  routes: ["GET /v0/workspaces/:workspace/worklist"],
  access: "account",
  input: Fields({
    ...inWorkspace,
    staleCaptureDays: Days(7),
    staleTopTierDays: Days(30),
    limit: PageSize(50, 1000),
  }),
  output: Type.Object({
    staleCaptures: Notes,
    orphans: Notes,
    promotionCandidates: Notes,
    staleTopTier: Notes,
  }),
  async handle({ workspace, staleCaptureDays = 7, staleTopTierDays = 30, limit = 50 }, scope) {
    const { id, maturityStates, minBacklinks } = await resolve(workspaceSubject, workspace, scope);
    const top = maturityStates.at(-1);
    const untouchedFor = (days: number) => sql`updated_at <= ${later(scope.now, -days * DAY_MS)}`;
    const notesWhere = (condition: Sql) =>
      scope.world.query<NoteHeading>(sql`
        select ${headingFields} from notes where workspace_id = ${id} and archived_at is null and ${condition}
        order by updated_at, id limit ${limit}`);
    return {
      staleCaptures: await notesWhere(sql`kind = 'capture' and ${untouchedFor(staleCaptureDays)}`),
      orphans: await notesWhere(sql`backlink_count = 0`),
      promotionCandidates: top
        ? await notesWhere(sql`maturity is distinct from ${top} and backlink_count >= ${minBacklinks}`)
        : [],
      staleTopTier: top ? await notesWhere(sql`maturity = ${top} and ${untouchedFor(staleTopTierDays)}`) : [],
    };
  },
});
