import { entity } from "../entity.ts";
import type { JsonObject } from "../schema.ts";
import {
  InboxAnnounced,
  NoticeDelivered,
  NoticeDropped,
  NoticeFailed,
  NoticeQueued,
  NoticeStarted,
  WebhookAdded,
  WebhookDisabled,
  WebhookRemoved,
} from "./events.ts";

export interface Webhook {
  id: string;
  ownerId: string;
  shownUrl: string;
  sealedUrl: string;
  sealedSecret: string;
  disabled: boolean;
  announced: number;
  announcedAt: string;
  /** Attempts that have failed since the last that did not. */
  failures: number;
  lastError: string | null;
  lastFailedAt: string | null;
  lastDeliveredAt: string | null;
  createdAt: string;
}

export const Webhook = entity<Webhook>("webhook", {
  owner: (webhook) => webhook.ownerId,
  evolve: (on) => [
    on.create(WebhookAdded, "webhookId", (added, { position, occurredAt }) => ({
      ownerId: added.ownerId,
      shownUrl: added.shownUrl ?? "",
      sealedUrl: added.sealedUrl ?? "",
      sealedSecret: added.sealedSecret ?? "",
      disabled: false,
      announced: position,
      announcedAt: occurredAt,
      failures: 0,
      lastError: null,
      lastFailedAt: null,
      lastDeliveredAt: null,
      createdAt: occurredAt,
    })),
    on.change(InboxAnnounced, "webhookId", (_webhook, { through }, { occurredAt }) => ({
      announced: through,
      announcedAt: occurredAt,
    })),
    on.change(NoticeDelivered, "webhookId", (_webhook, _data, { occurredAt }) => ({
      failures: 0,
      lastDeliveredAt: occurredAt,
    })),
    on.change(NoticeFailed, "webhookId", ({ failures }, { error = null }, { occurredAt }) => ({
      failures: failures + 1,
      lastError: error,
      lastFailedAt: occurredAt,
    })),
    on.change(WebhookDisabled, "webhookId", () => ({ disabled: true })),
    on.change(WebhookRemoved, "webhookId", () => null),
  ],
});

/** Something that one webhook has yet to be told. Its id is the `webhook-id` of every attempt. */
export interface Notice {
  id: string;
  webhookId: string;
  type: string;
  data: JsonObject;
  attempts: number;
  failed: boolean;
  dueAt: string;
  createdAt: string;
}

export const Notice = entity<Notice>("notice", {
  evolve: (on) => [
    on.create(NoticeQueued, "noticeId", ({ webhookId, type, data }, { occurredAt }) => ({
      webhookId,
      type,
      data,
      attempts: 0,
      failed: false,
      dueAt: occurredAt,
      createdAt: occurredAt,
    })),
    on.change(NoticeStarted, "noticeId", ({ attempts }, { leasedUntil }) => ({
      attempts: attempts + 1,
      dueAt: leasedUntil,
    })),
    on.change(NoticeFailed, "noticeId", (_notice, { retryAt }) => ({ failed: true, dueAt: retryAt })),
    on.change(NoticeDelivered, "noticeId", () => null),
    on.change(NoticeDropped, "noticeId", () => null),
  ],
});
