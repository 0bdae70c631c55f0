import Type from "typebox";
import { Refusal, refuse } from "../../domain/errors.ts";
import { Count, Fields, Uuid } from "../../domain/schema.ts";
import { later } from "../../domain/time.ts";
import { LEASE_MS, settle } from "../../domain/webhook/delivery.ts";
import { InboxAnnounced, NoticeQueued, NoticeStarted } from "../../domain/webhook/events.ts";
import { Notice, Webhook } from "../../domain/webhook/state.ts";
import { INBOX_NOTICE } from "../../readmodels/webhook/arrivals.ts";
import { write } from "../operation.ts";

const overtaken = () => refuse("REVISION_CONFLICT", "Another node, or the webhook's owner, got there first.");

/** Every node tries each step, and the writer lets one take it. The others get undefined. */
export const unlessOvertaken = <Answer>(step: Promise<Answer>) =>
  step.catch((error) => {
    if (error instanceof Refusal && error.code === "REVISION_CONFLICT") return undefined;
    throw error;
  });

export const announce = write({
  name: "webhook.announce",
  summary: "Queue a notice of what has arrived in an inbox.",
  routes: [],
  access: "admin",
  input: Fields({
    webhookId: Uuid,
    announced: Count,
    through: Count,
    threads: Type.Array(Uuid),
    artifacts: Type.Array(Uuid),
  }),
  output: Type.Null(),
  async decide({ input: { webhookId, announced, through, threads, artifacts } }, { world, mint }) {
    const webhook = await world.get(Webhook, webhookId);
    if (webhook?.announced !== announced || webhook.disabled) throw overtaken();
    const data = { account_id: webhook.ownerId, position: through, threads, artifacts };
    return {
      events: [
        InboxAnnounced.of({ webhookId, through }),
        NoticeQueued.of({ webhookId, noticeId: mint.id(), type: INBOX_NOTICE, data }),
      ],
      answer: () => null,
    };
  },
});

export const start = write({
  name: "webhook.start",
  summary: "Take the next attempt at a notice.",
  routes: [],
  access: "admin",
  input: Fields({ noticeId: Uuid }),
  output: Type.Object({ attempt: Count }),
  async decide({ input: { noticeId } }, { world, now }) {
    const notice = await world.get(Notice, noticeId);
    if (!notice || notice.dueAt > now) throw overtaken();
    return {
      events: [
        NoticeStarted.of({ noticeId, webhookId: notice.webhookId, leasedUntil: later(now, LEASE_MS) }),
      ],
      answer: () => ({ attempt: notice.attempts + 1 }),
    };
  },
});

export const finish = write({
  name: "webhook.finish",
  summary: "Record how an attempt went.",
  routes: [],
  access: "admin",
  input: Fields({
    noticeId: Uuid,
    attempt: Count,
    status: Type.Optional(Count),
    error: Type.Optional(Type.String()),
  }),
  output: Type.Null(),
  async decide({ input }, { world, now }) {
    const notice = await world.get(Notice, input.noticeId);
    if (notice?.attempts !== input.attempt) throw overtaken();
    const pending = await world.find(Notice, { webhookId: notice.webhookId });
    return { events: settle(notice, input, { pending, now }), answer: () => null };
  },
});
