import type { JsonObject } from "../../domain/schema.ts";
import { NoticeQueued } from "../../domain/webhook/events.ts";
import { Webhook } from "../../domain/webhook/state.ts";
import type { World } from "../../readmodels/scope.ts";
import type { Deciding } from "../operation.ts";

export const activeWebhooks = async (ownerId: string, world: World) =>
  (await world.find(Webhook, { ownerId })).filter(({ disabled }) => !disabled);

/**
 * The events that tell an account or an operator of something, at each of their webhooks. Add them to the
 * decision that makes it so, and the two cannot come apart. `data` stays in the log: ids and states only.
 */
export async function notify(
  ownerId: string,
  notice: { type: string; data: JsonObject },
  { world, mint }: Deciding,
) {
  const webhooks = await activeWebhooks(ownerId, world);
  return webhooks.map(({ id }) => NoticeQueued.of({ webhookId: id, noticeId: mint.id(), ...notice }));
}
