import Type from "typebox";
import { canEdit } from "../../domain/agent/guards.ts";
import { invalid } from "../../domain/errors.ts";
import { layerOf } from "../../domain/memory/layers.ts";
import { Fields, JsonObject, Line, Uuid } from "../../domain/schema.ts";
import { type Sitting, sessionIsLive } from "../../domain/session/guards.ts";
import { tableIn } from "../../readmodels/memory/layers.ts";
import type { World } from "../../readmodels/scope.ts";
import { SessionToken, sessionSubject } from "../../readmodels/session/subject.ts";
import { rowWithKeyOf } from "../../readmodels/table/lookup.ts";
import { write } from "../operation.ts";
import { appendRows, updateRow } from "../table/write-rows.ts";

const Result = Type.Enum(["added", "updated", "kept"], {
  description:
    "A row with the same `uniqueKey` is updated, or kept as it is where it is not yours to change.",
});

export const record = write({
  name: "agent.record",
  summary: "Add a row to one of a session's memory tables, or update the one with the same unique key.",
  routes: ["POST /v0/agent-sessions/:token/rows"],
  access: "account",
  input: Fields({ token: SessionToken, payload: JsonObject, table: Type.Optional(Line(64)) }),
  output: Type.Object({ rowId: Uuid, table: Type.String(), result: Result }),
  on: { token: sessionSubject },
  guards: sessionIsLive,
  runOf: ({ run }) => run.id,
  async decide({ input: { payload, table: wanted }, subject }, scope) {
    const { world, caller } = scope;
    const { declared, table } = await memoryTable(subject, wanted, world);
    const answering = (rowId: string, result: Type.Static<typeof Result>) => () => ({
      rowId,
      table: declared.slug,
      result,
    });

    const twin = await rowWithKeyOf(world, table, payload);
    if (!twin) {
      const { rowIds, events } = await appendRows(
        table,
        { rows: [payload], pathOf: () => ["payload"] },
        scope,
      );
      return { events, answer: answering(rowIds[0] ?? "", "added") };
    }
    const { events } = await updateRow(table, { row: twin.id, data: payload, path: ["payload"] }, scope);
    // Anybody can load a listed agent, and must not be able to rewrite what the others have recorded.
    const mayChange =
      declared.scope !== "shared" || twin.createdBy === caller.accountId || canEdit(subject.agent, caller);
    return mayChange
      ? { events, answer: answering(twin.id, "updated") }
      : { events: [], answer: answering(twin.id, "kept") };
  },
});

async function memoryTable({ agent, mount, session }: Sitting, slug: string | undefined, world: World) {
  const missing = (problem: string) => invalid("table", problem, "MEMORY_TABLE_NOT_FOUND");
  const tables = agent.manifest.memoryTables ?? [];
  const declared = tables.find((table) => (slug ? table.slug === slug : table.default));
  if (!declared) {
    const slugs = tables.map((table) => table.slug).join(", ");
    throw missing(`must be a memory table of ${agent.slug}, which has ${slugs || "none"}`);
  }
  const layer = layerOf(mount, session.accountId, declared.scope);
  if (!layer) throw missing(`is ${declared.slug}, which is team memory, and this mount is personal`);
  const table = await tableIn(world, layer, declared);
  if (!table) throw missing(`is ${declared.slug}, which is newer than this session`);
  return { declared, table };
}
