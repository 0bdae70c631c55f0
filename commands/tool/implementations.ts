import { docParse } from "./local/doc-parse.ts";
import type { Maker } from "./local/maker.ts";
import { pdfGenerate } from "./local/pdf-generate.ts";
import { slack, webhook } from "./outward/notify.ts";
import { postmark } from "./outward/postmark.ts";
import type { Sender } from "./outward/sender.ts";
import { smtp } from "./outward/smtp.ts";
import { twitter } from "./outward/twitter.ts";

/** By the ids in `domain/tool/kinds.ts`. An implementation that is in neither runs in the harness. */
export const SENDERS = new Map<string, Sender>([
  ["email-postmark", postmark],
  ["email-smtp", smtp],
  ["notify-slack", slack],
  ["notify-webhook", webhook],
  ["twitter-api", twitter],
]);

export const MAKERS = new Map<string, Maker>([
  ["pdf-generate", pdfGenerate],
  ["doc-parse", docParse],
]);
