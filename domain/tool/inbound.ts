import Type, { type Static } from "typebox";
import { Nullable } from "../schema.ts";

const Text = Type.Optional(Nullable(Type.String()));

const People = Type.Optional(Nullable(Type.Array(Type.Object({ Email: Text }))));

/** What is read of the JSON that Postmark posts for a mail. The rest is passed over. */
export const InboundMail = Type.Object({
  MessageID: Type.String({ minLength: 1, maxLength: 1000 }),
  From: Text,
  OriginalRecipient: Text,
  ToFull: People,
  CcFull: People,
  BccFull: People,
  Subject: Text,
  TextBody: Text,
  HtmlBody: Text,
  StrippedTextReply: Text,
  Headers: Type.Optional(Nullable(Type.Array(Type.Object({ Name: Type.String(), Value: Text })))),
  Attachments: Type.Optional(
    Nullable(Type.Array(Type.Object({ Name: Text, Content: Text, ContentType: Text }), { maxItems: 200 })),
  ),
});
export type InboundMail = Static<typeof InboundMail>;

const MAX_RECIPIENTS = 100;

/** The envelope's recipient comes first, since the headers of a forwarded mail name somebody else. */
export function recipientsOf({ OriginalRecipient, ToFull, CcFull, BccFull }: InboundMail): string[] {
  const named = [ToFull, CcFull, BccFull].flatMap((people) => people?.map(({ Email }) => Email) ?? []);
  const addresses = [OriginalRecipient, ...named].flatMap((address) =>
    address && address.length <= 254 ? address.toLowerCase() : [],
  );
  return [...new Set(addresses)].slice(0, MAX_RECIPIENTS);
}

export const headerOf = ({ Headers }: InboundMail, name: string) =>
  Headers?.find(({ Name }) => Name.toLowerCase() === name)?.Value ?? undefined;
