import { randomBytes } from "node:crypto";
import Type from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import { Fields, Secret, Uuid } from "../../domain/schema.ts";
import { drop, SECRET_PREFIX } from "../../domain/webhook/delivery.ts";
import { WebhookAdded, WebhookRemoved } from "../../domain/webhook/events.ts";
import { Notice, Webhook } from "../../domain/webhook/state.ts";
import { referred, type World } from "../../readmodels/scope.ts";
import { WebhookView, webhookView } from "../../readmodels/webhook/reads.ts";
import { WebhookReference, webhookOwner, webhookSubject } from "../../readmodels/webhook/subject.ts";
import { httpTarget } from "../egress.ts";
import { write } from "../operation.ts";

const MAX_WEBHOOKS = 10;

export const add = write({
  name: "webhook.add",
  summary: "Have a URL called when there is news for you. The signing secret is shown only in this answer.",
  routes: ["POST /v0/webhooks"],
  access: "signed-in",
  input: Fields({ url: Secret("An http or https URL.") }),
  output: Type.Object({ ...WebhookView.properties, secret: Type.String() }),
  secretAnswer: true,
  async prepare(input, { egress }) {
    const target = httpTarget(input.url);
    if (!target) throw invalid("url", "must be an http or https URL, with no user name or password");
    // Each delivery checks again. A name that cannot be looked up today may be there tomorrow.
    const pinned = await egress.pin(target.url.hostname, target.port);
    if (pinned.outcome === "not_sent" && pinned.reason !== "unreachable")
      throw refuse("WEBHOOK_URL_BLOCKED", pinned.message);
    return { url: target.url, secret: SECRET_PREFIX + randomBytes(32).toString("base64") };
  },
  async decide({ prepared: { url, secret } }, { world, caller, mint, secrets }) {
    const ownerId = webhookOwner(caller);
    if ((await world.find(Webhook, { ownerId })).length >= MAX_WEBHOOKS)
      throw refuse("TOO_MANY_WEBHOOKS", `You have ${MAX_WEBHOOKS} webhooks, which is the limit.`);
    const webhookId = mint.id();
    const sealed = { sealedUrl: secrets.seal(url.href), sealedSecret: secrets.seal(secret) };
    return {
      events: [WebhookAdded.of({ webhookId, ownerId, shownUrl: url.origin + url.pathname, ...sealed })],
      answer: async () => ({
        ...(await webhookView(await referred(world, Webhook, webhookId), world)),
        secret,
      }),
    };
  },
});

export async function removal(webhookId: string, world: World) {
  const pending = await world.find(Notice, { webhookId });
  return [...pending.map(drop), WebhookRemoved.of({ webhookId })];
}

export const remove = write({
  name: "webhook.rm",
  summary: "Remove a webhook, and erase its URL and its secret.",
  routes: ["DELETE /v0/webhooks/:webhook"],
  access: "signed-in",
  input: Fields({ webhook: WebhookReference }),
  output: Type.Object({ id: Uuid }),
  on: { webhook: webhookSubject },
  async decide({ subject: { id } }, { world }) {
    return { events: await removal(id, world), answer: () => ({ id }) };
  },
});
