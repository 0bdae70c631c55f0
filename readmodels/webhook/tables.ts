import type { Notice, Webhook } from "../../domain/webhook/state.ts";
import { table } from "../table.ts";

export const webhooks = table<Webhook>("webhooks", {
  columns: {
    id: "uuid",
    ownerId: "text",
    shownUrl: "text",
    sealedUrl: "text",
    sealedSecret: "text",
    disabled: "boolean",
    announced: "bigint",
    announcedAt: "timestamptz",
    failures: "integer",
    lastError: "text",
    lastFailedAt: "timestamptz",
    lastDeliveredAt: "timestamptz",
    createdAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(owner_id)"],
});

export const notices = table<Notice>("notices", {
  columns: {
    id: "uuid",
    webhookId: "uuid",
    type: "text",
    data: "json",
    attempts: "integer",
    failed: "boolean",
    dueAt: "timestamptz",
    createdAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(webhook_id)", "(due_at)"],
});
