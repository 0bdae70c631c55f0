import { Notice, Webhook } from "../domain/webhook/state.ts";
import { notices, webhooks } from "../readmodels/webhook/tables.ts";
import { keep } from "./projection.ts";

export const webhookProjections = [keep(Webhook, webhooks), keep(Notice, notices)];
