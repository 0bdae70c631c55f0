import Type from "typebox";
import { invalid } from "../../../domain/errors.ts";
import { shaped } from "../../../domain/problems.ts";
import { Fields, Matching } from "../../../domain/schema.ts";
import { HeaderText, Mailbox } from "../../../domain/tool/mailbox.ts";
import type { Call } from "./sender.ts";

const { Optional } = Type;

const MAX_RECIPIENTS = 50;

/** Not a union, which would complain of a bad address in a list that it is not a string. */
const Recipients = Type.Unsafe<string | string[]>({
  ...Mailbox,
  type: ["string", "array"],
  items: Mailbox,
  minItems: 1,
});

const Args = Fields({
  to: Recipients,
  cc: Optional(Recipients),
  bcc: Optional(Recipients),
  from: Optional(Mailbox),
  replyTo: Optional(Mailbox),
  inReplyTo: Optional(Matching(/^<[\x21-\x3b=\x3f-\x7e]{1,900}>$/, "a Message-ID, with its angle brackets")),
  subject: HeaderText,
  body: Optional(Type.String({ minLength: 1 })),
  html: Optional(Type.String({ minLength: 1 })),
});

export type Letter = ReturnType<typeof letterOf>["letter"];

/** One mail, whichever way it leaves. Replies go to the mount unless the call says otherwise. */
export function letterOf({ args, address }: Call, usualSender?: string) {
  const given = shaped(Args, args, "args");
  const { subject, body, html, inReplyTo, from = usualSender ?? address, replyTo = address } = given;
  const [to = [], cc = [], bcc = []] = [given.to, given.cc, given.bcc].map((some = []) => [some].flat());
  if (!from) throw invalid(["args", "from"], "is required, since the credential has no `from`");
  if (!body && !html) throw invalid(["args", "body"], "is required, unless there is `html`");
  if (to.length + cc.length + bcc.length > MAX_RECIPIENTS)
    throw invalid(["args", "to"], `has, with cc and bcc, more than ${MAX_RECIPIENTS} recipients`);
  return {
    letter: { from, to, cc, bcc, replyTo, inReplyTo, subject, text: body, html },
    cells: { direction: "outbound", from, to, cc, subject, body: body ?? html, in_reply_to: inReplyTo },
  };
}
