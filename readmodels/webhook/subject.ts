import type { Caller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { Reference } from "../../domain/schema.ts";
import { Webhook } from "../../domain/webhook/state.ts";
import type { Subject } from "../subject.ts";

export const WebhookReference = Reference("A webhook's id.");

/** An operator who acts as an account has that account's webhooks, and otherwise their own. */
export function webhookOwner({ accountId, operatorId }: Caller): string {
  const ownerId = accountId ?? operatorId;
  if (!ownerId) throw refuse("ACCOUNT_REQUIRED", "A webhook belongs to an account or an operator.");
  return ownerId;
}

export const webhookSubject: Subject<Webhook> = {
  kind: "webhook",
  missing: "WEBHOOK_NOT_FOUND",
  async find(id, { world, caller }) {
    const webhook = await world.get(Webhook, id.toLowerCase());
    return webhook?.ownerId === webhookOwner(caller) ? webhook : undefined;
  },
  id: (webhook) => webhook.id,
};
