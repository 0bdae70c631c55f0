import Type from "typebox";
import { Version } from "../../domain/artifact/version.ts";
import { invalid } from "../../domain/errors.ts";
import { Count, JsonObject, Uuid } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { Intent, MessageType } from "../../domain/thread/events.ts";
import type { Draft } from "../../domain/thread/send.ts";
import { Message } from "../../domain/thread/state.ts";
import type { Scope, World } from "../../readmodels/scope.ts";

export const draftProperties = {
  body: Type.String({ minLength: 1 }),
  intent: Type.Optional(Intent),
  type: Type.Optional(MessageType),
  data: Type.Optional(JsonObject),
};

export const replyProperties = { in_reply_to: Type.Optional(Uuid), on_version_id: Type.Optional(Uuid) };

export const Receipt = Type.Object({ id: Uuid, thread_id: Uuid, sequence: Count });

export function assertFits({ body, data }: Draft, { settings }: Scope): void {
  assertWithin(settings.limits, "messageBytes", Buffer.byteLength(body), "body");
  if (data) assertWithin(settings.limits, "messageBytes", jsonBytes(data), "data");
}

/** A draft may point only at a message of its own thread, and a version of the artifact that it comments on. */
export async function assertPointsWithin(
  { in_reply_to: messageId, on_version_id: versionId }: Draft,
  { id, artifactId }: { id?: string; artifactId?: string | null },
  world: World,
): Promise<void> {
  if (messageId && !(id && (await world.get(Message, messageId))?.threadId === id))
    throw invalid("in_reply_to", "must be the id of a message in the same thread");
  if (versionId && !(artifactId && (await world.get(Version, versionId))?.artifactId === artifactId))
    throw invalid("on_version_id", "must be the id of a version of the artifact that is commented on");
}
