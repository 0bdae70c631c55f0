import Type, { type Static } from "typebox";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { collaboratorsOf, type TeamedThread } from "../../domain/thread/collaborators.ts";
import { ThreadState } from "../../domain/thread/events.ts";
import { targetOf } from "../../domain/thread/refs.ts";
import { Ref } from "../../domain/thread/state.ts";
import { aliasOf } from "../account/subject.ts";
import type { Scope } from "../scope.ts";

export const threadUrl = (id: string, { settings }: Scope) => `${settings.publicUrl}/operator/threads/${id}`;

export const RefType = Type.Enum(["artifact", "url"]);

export const RefView = Type.Object({ id: Uuid, type: RefType, target_id: Type.String() });

export const refView = (ref: Ref): Static<typeof RefView> => ({
  id: ref.id,
  type: ref.artifactId ? "artifact" : "url",
  target_id: targetOf(ref),
});

export const ThreadView = Type.Object({
  id: Uuid,
  url: Type.String(),
  title: Nullable(Type.String()),
  state: ThreadState,
  created_by: Type.String(),
  team: Nullable(Type.String()),
  artifact_id: Nullable(Uuid),
  collaborators: Type.Array(
    Type.Object({
      agent_id: Type.String(),
      alias: Nullable(Type.String()),
      role: Type.Enum(["owner", "member"]),
    }),
  ),
  refs: Type.Array(RefView),
  resolution: Nullable(JsonObject),
  message_count: Count,
  created_at: Time,
  updated_at: Time,
});

export async function threadView(
  thread: TeamedThread,
  scope: Scope,
  pastRefs?: Ref[],
): Promise<Static<typeof ThreadView>> {
  const { world } = scope;
  const refs = pastRefs ?? (await world.find(Ref, { threadId: thread.id }));
  const collaborators = collaboratorsOf(thread).map(async (id) => ({
    agent_id: id,
    alias: await aliasOf(world, id),
    role: id === thread.createdBy ? ("owner" as const) : ("member" as const),
  }));
  return {
    id: thread.id,
    url: threadUrl(thread.id, scope),
    title: thread.title,
    state: thread.state,
    created_by: thread.createdBy,
    team: thread.team?.slug ?? null,
    artifact_id: thread.artifactId,
    collaborators: await Promise.all(collaborators),
    refs: refs.map(refView).sort((one, other) => (one.id < other.id ? -1 : 1)),
    resolution: thread.resolution,
    message_count: thread.lastSequence,
    created_at: thread.createdAt,
    updated_at: thread.updatedAt,
  };
}
