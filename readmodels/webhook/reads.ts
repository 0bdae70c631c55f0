import Type, { type Static } from "typebox";
import { Count, Fields, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { Notice, Webhook } from "../../domain/webhook/state.ts";
import { read } from "../operation.ts";
import type { World } from "../scope.ts";
import { webhookOwner } from "./subject.ts";

export const WebhookView = Type.Object({
  id: Uuid,
  url: Type.String({ description: "Without its query, which may hold a secret." }),
  state: Type.Enum(["active", "failing", "disabled"]),
  pending: Count,
  next_attempt_at: Nullable(Time),
  failures: Count,
  last_error: Nullable(Type.String()),
  last_failed_at: Nullable(Time),
  last_delivered_at: Nullable(Time),
  created_at: Time,
});

export async function webhookView(webhook: Webhook, world: World): Promise<Static<typeof WebhookView>> {
  const pending = await world.find(Notice, { webhookId: webhook.id });
  return {
    id: webhook.id,
    url: webhook.shownUrl,
    state: webhook.disabled ? "disabled" : webhook.failures > 0 ? "failing" : "active",
    pending: pending.length,
    next_attempt_at: pending.map(({ dueAt }) => dueAt).sort()[0] ?? null,
    failures: webhook.failures,
    last_error: webhook.lastError,
    last_failed_at: webhook.lastFailedAt,
    last_delivered_at: webhook.lastDeliveredAt,
    created_at: webhook.createdAt,
  };
}

export async function webhooksOf(ownerId: string, world: World) {
  const found = await world.find(Webhook, { ownerId });
  found.sort((one, other) => one.id.localeCompare(other.id));
  return Promise.all(found.map((webhook) => webhookView(webhook, world)));
}

const list = read({
  name: "webhook.list",
  summary: "List your webhooks, and how each is faring.",
  routes: ["GET /v0/webhooks"],
  access: "signed-in",
  input: Fields({}),
  output: Type.Object({ webhooks: Type.Array(WebhookView) }),
  handle: async (_input, { world, caller }) => ({ webhooks: await webhooksOf(webhookOwner(caller), world) }),
});

export const webhookReads = [list];
