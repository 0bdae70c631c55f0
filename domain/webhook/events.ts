import Type from "typebox";
import { event } from "../event.ts";
import { Count, JsonObject, Time, Uuid } from "../schema.ts";

/** Its owner is an account or an operator. */
export const WebhookAdded = event("webhook.added", {
  structure: { webhookId: Uuid, ownerId: Type.String() },
  content: { shownUrl: Type.String(), sealedUrl: Type.String(), sealedSecret: Type.String() },
});

export const WebhookDisabled = event("webhook.disabled", { structure: { webhookId: Uuid } });

export const WebhookRemoved = event("webhook.removed", {
  structure: { webhookId: Uuid },
  erases: ({ webhookId }) => [{ subject: `webhook:${webhookId}` }],
});

/** The webhook has been told of its owner's inbox up to this position. */
export const InboxAnnounced = event("webhook.inbox_announced", {
  structure: { webhookId: Uuid, through: Count },
});

const notice = { webhookId: Uuid, noticeId: Uuid };

/** `data` holds ids and states, and nothing that anybody wrote. */
export const NoticeQueued = event("notice.queued", {
  structure: { ...notice, type: Type.String(), data: JsonObject },
});

/** One node has taken the next attempt. Should no outcome follow, another is due at `leasedUntil`. */
export const NoticeStarted = event("notice.started", { structure: { ...notice, leasedUntil: Time } });

export const NoticeDelivered = event("notice.delivered", { structure: notice });

export const NoticeFailed = event("notice.failed", {
  structure: { ...notice, retryAt: Time },
  content: { error: Type.String() },
});

export const NoticeDropped = event("notice.dropped", { structure: notice });
