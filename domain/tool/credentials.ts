import Type, { type Static, type TObject } from "typebox";
import { refuse } from "../errors.ts";
import { misfits, sentence } from "../problems.ts";
import { Matching } from "../schema.ts";
import { Mailbox } from "./mailbox.ts";

const { Optional } = Type;

const Token = Matching(/^[\x21-\x7e]+$/, "printable ASCII with no spaces");
const Url = Matching(/^https?:\/\/\S+$/, "an http or https URL");

/** The fields of each kind of server credential that a tool reads. */
const CREDENTIALS = {
  "email-outbound": Type.Object({
    postmark_api_key: Token,
    from: Optional(Mailbox),
    message_stream: Optional(Token),
    api_url: Optional(Url),
  }),
  "email-smtp": Type.Object({
    host: Token,
    from: Mailbox,
    port: Optional(Matching(/^\d{1,5}$/, "a port")),
    user: Optional(Type.String()),
    password: Optional(Type.String()),
    tls: Optional(Type.Enum(["starttls", "implicit", "none"])),
  }),
  "notify-slack": Type.Object({ webhook_url: Url }),
  "notify-webhook": Type.Object({ url: Url, token: Optional(Token) }),
  twitter: Type.Object({
    consumer_key: Token,
    consumer_secret: Token,
    access_token: Token,
    access_secret: Token,
    api_url: Optional(Url),
  }),
};

export type CredentialKind = keyof typeof CREDENTIALS;
export type CredentialOf<Kind extends CredentialKind> = Static<(typeof CREDENTIALS)[Kind]>;

const schemas = new Map<string, TObject>(Object.entries(CREDENTIALS));

/** The flags of `rip cred set` that a kind cannot do without. */
export const setupFlags = (kind: string) =>
  (schemas.get(kind)?.required ?? [])
    .map((field: string) => `--${field.replaceAll("_", "-")}=<value>`)
    .join(" ");

/** Refuses stored fields that the tool cannot work with, and repeats none of their values. */
export function usable<Kind extends CredentialKind>(kind: Kind, fields: object): CredentialOf<Kind> {
  const problems = misfits(CREDENTIALS[kind], fields).map(sentence).join(" ");
  if (problems) throw refuse("TOOL_CREDENTIAL_INVALID", `In the server credential ${kind}: ${problems}`);
  return fields as CredentialOf<Kind>;
}

const HARMLESS = ["from", "user", "host", "port", "tls", "message_stream", "api_url"];

/** A service's complaint may quote what it was sent. The path of a webhook's URL is a secret by itself. */
export function withoutSecrets(text: string, fields: Record<string, string | undefined>): string {
  return Object.entries(fields)
    .filter(([field]) => !HARMLESS.includes(field))
    .flatMap(([, value = ""]) => [
      value,
      encodeURIComponent(value),
      ...value
        .replace(ORIGIN, "")
        .split(/[/?&=]/)
        .filter(isLong),
    ])
    .filter(Boolean)
    .reduce((clean, secret) => clean.replaceAll(secret, "[redacted]"), text);
}

const ORIGIN = /^https?:\/\/[^/?]*/;

const isLong = (part: string) => part.length >= 12;
