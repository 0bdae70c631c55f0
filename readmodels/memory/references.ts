import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { privateLayer } from "../../domain/memory/layers.ts";
import { Memory, memoryId } from "../../domain/memory/state.ts";
import type { Sitting } from "../../domain/session/guards.ts";
import type { Row } from "../../domain/table/state.ts";
import { DAY_MS, later } from "../../domain/time.ts";
import type { Scope } from "../scope.ts";
import { fitting, MemoryRow, newestOf, rowViewer } from "./rows.ts";

const USUAL_DAYS = 14;

/** Flagged rows are looked for among the newest `searched` of each table, so that a long one costs no more. */
const LIMITS = { searched: 200, rows: 20, bytes: 32 * 1024 };

/** How a boolean, text, enum or number column says yes. */
const YES = ["true", "yes", "1"];

export const References = Type.Object({
  active: Type.Boolean(),
  reasonInactive: Type.Optional(Type.Enum(["no-team", "not-enabled"])),
  paraphraseRequired: Type.Optional(Type.Boolean()),
  leadWithOnFirstTurn: Type.Optional(Type.Boolean()),
  items: Type.Optional(Type.Array(Type.Object({ table: Type.String(), ...MemoryRow.properties }))),
});

/**
 * The private rows that the team's other members have flagged for it. Nothing can hold a harness to a
 * paraphrase, so being recent is never enough: only the flag lets a row out of its partition.
 */
export async function compileReferences(
  { mount, agent, session }: Sitting,
  scope: Scope,
): Promise<Static<typeof References>> {
  const { crossSessionReferences: wanted, memoryTables = [] } = agent.manifest;
  if (!mount.team) return { active: false, reasonInactive: "no-team" };
  if (!wanted?.enabled) return { active: false, reasonInactive: "not-enabled" };
  const { eligibleFlag, recentWindowDays = USUAL_DAYS } = wanted;

  const flaggable = memoryTables.filter(({ schema }) => schema.some(({ name }) => name === eligibleFlag));
  const ids = mount.team.members
    .filter((member) => member !== session.accountId)
    .map((member) => privateLayer(mount, member).partition)
    .flatMap((partition) => flaggable.map(({ slug }) => memoryId({ partition, kind: "table", slug })));
  const made = await scope.world.all(Memory, ids);
  const slugs = new Map([...made.values()].map(({ artifactId, slug }) => [artifactId, slug]));

  const newestFirst = sql`order by updated_at desc, id desc`;
  const flagged = sql`(
    select * from ${newestOf([...slugs.keys()], LIMITS.searched)} as searched
    where lower(data ->> ${eligibleFlag}::text) = any(${YES})
      and updated_at >= ${later(scope.now, -recentWindowDays * DAY_MS)}
    ${newestFirst}
    limit ${LIMITS.rows})`;
  const rows = await scope.world.query<Row>(
    sql`${fitting(flagged, newestFirst, LIMITS.bytes)} ${newestFirst}`,
  );
  const view = await rowViewer(rows, scope);
  return {
    active: true,
    paraphraseRequired: wanted.paraphraseRequired ?? true,
    leadWithOnFirstTurn: wanted.leadWithOnFirstTurn ?? false,
    items: rows.map((row) => ({ table: slugs.get(row.tableId) ?? "", ...view(row) })),
  };
}
