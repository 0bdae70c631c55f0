import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { privateLayer, sharedLayer } from "../../domain/memory/layers.ts";
import { Fields, JsonObject, Secret, Slug, Uuid } from "../../domain/schema.ts";
import { sessionIsLive } from "../../domain/session/guards.ts";
import { tableIn } from "../../readmodels/memory/layers.ts";
import type { World } from "../../readmodels/scope.ts";
import { type Sitting, sessionSubject } from "../../readmodels/session/subject.ts";
import { write } from "../operation.ts";
import { appendRows } from "../table/write-rows.ts";

export const record = write({
  name: "agent.record",
  summary: "Add a row to one of a session's memory tables.",
  routes: ["POST /v0/agent-sessions/:token/rows"],
  access: "account",
  input: Fields({ token: Secret("The session's token."), payload: JsonObject, table: Type.Optional(Slug) }),
  output: Type.Object({ rowId: Uuid, table: Type.String() }),
  on: { token: sessionSubject },
  guards: sessionIsLive,
  runOf: ({ run }) => run.id,
  async decide({ input, subject }, scope) {
    const { slug, table } = await memoryTable(subject, input.table, scope.world);
    const { rowIds, events } = await appendRows(
      table,
      { rows: [input.payload], pathOf: () => ["payload"] },
      scope,
    );
    const [rowId = ""] = rowIds;
    return { events, answer: () => ({ rowId, table: slug }) };
  },
});

async function memoryTable({ agent, mount, session }: Sitting, slug: string | undefined, world: World) {
  const declared = agent.manifest.memoryTables?.find((table) => (slug ? table.slug === slug : table.default));
  const layers = [sharedLayer(agent), privateLayer(mount.id, session.accountId)];
  const layer = layers.find(({ scope }) => scope === declared?.scope);
  const table = declared && layer && (await tableIn(world, layer, declared));
  if (table) return { slug: declared.slug, table };
  throw refuse(
    "MEMORY_TABLE_NOT_FOUND",
    `This session has no ${slug ? `memory table ${slug}` : "default memory table"}.`,
  );
}
