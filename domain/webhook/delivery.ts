import { createHmac } from "node:crypto";
import type { NewEvent } from "../event.ts";
import { later } from "../time.ts";
import { NoticeDelivered, NoticeDropped, NoticeFailed, WebhookDisabled } from "./events.ts";
import type { Notice } from "./state.ts";

export const SECRET_PREFIX = "whsec_";
export const TIMEOUT_MS = 15_000;
export const LEASE_MS = 60_000;

/** After these, hourly: about a day in all. */
const FIRST_DELAYS_SECONDS = [5, 30, 120, 600, 1800];
const MAX_ATTEMPTS = 30;

/** A notice as Standard Webhooks has it. The body is the same on every attempt, and the timestamp is not. */
export function signedMessage({ id, type, createdAt, data }: Notice, secret: string, now: string) {
  const body = JSON.stringify({ type, timestamp: createdAt, data });
  const timestamp = `${Math.floor(Date.parse(now) / 1000)}`;
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64");
  const headers = {
    "content-type": "application/json",
    "user-agent": "Riplog",
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": `v1,${signature}`,
  };
  return { body, headers };
}

export const drop = ({ id, webhookId }: Notice) => NoticeDropped.of({ noticeId: id, webhookId });

/** What follows from an attempt. `pending` is all of the webhook's notices, and `status` absent if no answer came. */
export function settle(
  notice: Notice,
  { status = 0, error = `It answered HTTP ${status}.` }: { status?: number; error?: string },
  { pending, now }: { pending: Notice[]; now: string },
): NewEvent[] {
  const { id: noticeId, webhookId, attempts } = notice;
  if (status >= 200 && status < 300) return [NoticeDelivered.of({ noticeId, webhookId })];
  const retryAt = later(now, (FIRST_DELAYS_SECONDS[attempts - 1] ?? 3600) * 1000);
  const failed = NoticeFailed.of({ noticeId, webhookId, retryAt, error });
  if (status === 410) return [failed, ...pending.map(drop), WebhookDisabled.of({ webhookId })];
  return attempts < MAX_ATTEMPTS ? [failed] : [failed, drop(notice)];
}
