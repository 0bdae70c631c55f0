import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { MemoryScope } from "../../domain/agent/manifest.ts";
import { VersionAdded } from "../../domain/artifact/events.ts";
import { InstructionsSet } from "../../domain/conversation/events.ts";
import { instructionsId } from "../../domain/conversation/state.ts";
import type { NewEvent } from "../../domain/event.ts";
import { Memory } from "../../domain/memory/state.ts";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { SessionStarted } from "../../domain/session/events.ts";
import { RowAppended, RowDeleted, RowUpdated } from "../../domain/table/events.ts";
import type { MountedTask } from "../../domain/task/guards.ts";
import { Theme } from "../../domain/theme/state.ts";
import { family } from "../audit/query.ts";
import { commitsAt } from "../history/history.ts";
import type { Scope, World } from "../scope.ts";

const MOST_COMMITS = 200;

const Change = Type.Enum(["rewritten", "rows_added", "rows_updated", "rows_deleted"]);

export const Receipt = Type.Object({
  kind: Type.Enum(["memory", "theme", "context", "instructions"]),
  name: Nullable(Type.String({ description: "A memory's slug or alias, or a theme's slug." })),
  scope: Nullable(MemoryScope),
  artifact_id: Nullable(Uuid),
  change: Change,
  version: Nullable(Type.With(Count, { description: "The version of the artifact that was saved." })),
  row_ids: Type.Array(Uuid),
  account_id: Nullable(Type.String({ description: "Who saved it. Private memory is that account's." })),
  run_id: Uuid,
  position: Count,
  saved_at: Time,
  undone: Type.Boolean(),
});

type Receipt = Static<typeof Receipt>;
type Place = Pick<Receipt, "kind" | "name" | "scope" | "artifact_id">;

const CHANGES: Record<string, Static<typeof Change>> = {
  [VersionAdded.type]: "rewritten",
  [InstructionsSet.type]: "rewritten",
  [RowAppended.type]: "rows_added",
  [RowUpdated.type]: "rows_updated",
  [RowDeleted.type]: "rows_deleted",
};

/** Where a turn can leave something for later ones, by subject. */
async function placesOf({ task, mount }: MountedTask, world: World): Promise<Map<string, Place>> {
  const memories = await world.find(Memory, { attachedTo: [`mount:${mount.id}`, `agent:${mount.agentId}`] });
  const themes = await world.find(Theme, { mountId: mount.id });
  const bare = { name: null, scope: null, artifact_id: null };
  const artifacts: Place[] = [
    { ...bare, kind: "context", artifact_id: mount.contextId },
    ...memories.map(
      ({ slug, scope, artifactId }): Place => ({
        kind: "memory",
        name: slug,
        scope,
        artifact_id: artifactId,
      }),
    ),
    ...themes.map(
      ({ slug, artifactId }): Place => ({ ...bare, kind: "theme", name: slug, artifact_id: artifactId }),
    ),
  ];
  return new Map(artifacts.map((place) => [`artifact:${place.artifact_id}`, place])).set(
    `instructions:${instructionsId({ accountId: task.requesterId, mountId: mount.id })}`,
    { ...bare, kind: "instructions" },
  );
}

const subjectOf = ({ type, data }: NewEvent) =>
  type === InstructionsSet.type
    ? `instructions:${data.accountId}/${data.mountId}`
    : `artifact:${data.artifactId ?? data.tableId}`;

/** The applied commits of every run of the turn on those subjects. Memory that a session starts with is no save. */
const savesOf = (taskId: string, subjects: string[], world: World) =>
  world.query<{ position: number; undone: boolean }>(sql`
    select attempt.position, attempt.result = 'rolled_back' as undone
    from task_runs, lateral ${family(sql`task_runs.id`)},
      lateral (select * from attempts where run_id = family.id offset 0) as attempt
    where task_id = ${taskId} and attempt.result <> 'refused'
      and attempt.subjects::jsonb ?| ${subjects}::text[]
      and attempt.events::jsonb ?| ${Object.keys(CHANGES)}::text[]
      and not attempt.events::jsonb ? ${SessionStarted.type}
    order by attempt.position
    limit ${MOST_COMMITS + 1}`);

/** What a turn saved, as the log has it. A receipt holds no content, for the asker may have no right to read that. */
export async function receiptsOf(turn: MountedTask, { world, history }: Scope) {
  const places = await placesOf(turn, world);
  const saves = await savesOf(turn.task.id, [...places.keys()], world);
  const receipts = new Map<string, Receipt>();
  const undoneAt = new Map(saves.slice(0, MOST_COMMITS).map(({ position, undone }) => [position, undone]));
  for await (const commit of commitsAt([...undoneAt.keys()], history)) {
    const { position, run_id, account_id, occurred_at: saved_at } = commit;
    const made = { account_id, run_id, position, saved_at, undone: undoneAt.get(position) ?? false };
    for (const event of commit.events) {
      const [change, place] = [CHANGES[event.type], places.get(subjectOf(event))];
      if (!change || !place) continue;
      const { version, rowId } = event.data;
      const name = `${position}/${subjectOf(event)}/${change}`;
      const receipt = receipts.get(name) ?? { ...place, change, version: null, row_ids: [], ...made };
      if (typeof version === "number") receipt.version = version;
      if (typeof rowId === "string") receipt.row_ids.push(rowId);
      receipts.set(name, receipt);
    }
  }
  return { receipts: [...receipts.values()], receipts_complete: saves.length <= MOST_COMMITS };
}
