import Type, { type Static } from "typebox";
import { refuse } from "../../domain/errors.ts";
import { Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { drop, TIMEOUT_MS } from "../../domain/webhook/delivery.ts";
import { NoticeQueued } from "../../domain/webhook/events.ts";
import { Notice, Webhook } from "../../domain/webhook/state.ts";
import type { World } from "../../readmodels/scope.ts";
import { waitFor } from "../../readmodels/waiting.ts";
import { WebhookReference, webhookOwner, webhookSubject } from "../../readmodels/webhook/subject.ts";
import { write } from "../operation.ts";
import { activeWebhooks } from "./notify.ts";

const TYPE = "notify.test";

const Queued = Type.Object({ webhookId: Uuid, noticeId: Uuid });

const Result = Type.Object({
  webhook_id: Uuid,
  notice_id: Uuid,
  result: Type.Enum(["delivered", "failed", "pending"]),
  error: Nullable(Type.String()),
});

async function resultOf(
  { webhookId, noticeId }: Static<typeof Queued>,
  world: World,
): Promise<Static<typeof Result>> {
  const ids = { webhook_id: webhookId, notice_id: noticeId };
  const notice = await world.get(Notice, noticeId);
  if (notice && !notice.failed) return { ...ids, result: "pending", error: null };
  const webhook = await world.get(Webhook, webhookId);
  if (!notice && webhook?.failures === 0) return { ...ids, result: "delivered", error: null };
  return { ...ids, result: "failed", error: webhook?.lastError ?? "It has been removed." };
}

export const probe = write({
  name: "notify.test",
  summary: "Send a test notice to your webhooks, or to one, and say how the first attempt went.",
  routes: ["POST /v0/webhooks/:webhook/test", "POST /v0/notify/test"],
  access: "signed-in",
  input: Fields({ webhook: Type.Optional(WebhookReference) }),
  output: Type.Object({ deliveries: Type.Array(Result) }),
  on: { webhook: webhookSubject },
  async decide({ subject }, { world, caller, mint }) {
    if (subject?.disabled) throw refuse("WEBHOOK_DISABLED", `The webhook ${subject.id} is disabled.`);
    const webhooks = subject ? [subject] : await activeWebhooks(webhookOwner(caller), world);
    if (webhooks.length === 0) throw refuse("WEBHOOK_NOT_FOUND", "You have no active webhook.");
    const queued = webhooks.map(({ id }) => ({ webhookId: id, noticeId: mint.id() }));
    const events = [];
    for (const ids of queued) {
      // A new test takes the place of one that is being retried, so tests cannot pile up.
      const earlier = await world.find(Notice, { webhookId: ids.webhookId, type: TYPE, failed: true });
      events.push(
        ...earlier.map(drop),
        NoticeQueued.of({ ...ids, type: TYPE, data: { webhook_id: ids.webhookId } }),
      );
    }
    return { events, answer: () => queued };
  },
  present: {
    from: Type.Array(Queued),
    async make(queued, scope) {
      const { result } = await waitFor(scope, {
        seconds: TIMEOUT_MS / 1000 + 5,
        topics: queued.map(({ webhookId }) => `webhook:${webhookId}`),
        look: ({ world }) => Promise.all(queued.map((ids) => resultOf(ids, world))),
        ready: (results) => results.every(({ result }) => result !== "pending"),
      });
      return { deliveries: result };
    },
  },
});
