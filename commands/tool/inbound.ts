import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { essenceOf, UNKNOWN_MEDIA_TYPE } from "../../domain/file/media.ts";
import { isSameSecret } from "../../domain/mint.ts";
import { operates } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import { Uuid } from "../../domain/schema.ts";
import { excerpt, storable } from "../../domain/text.ts";
import { ItemSeen } from "../../domain/tool/events.ts";
import { headerOf, InboundMail, recipientsOf } from "../../domain/tool/inbound.ts";
import { addressOf, shortIdsIn } from "../../domain/tool/mailbox.ts";
import { SeenItem } from "../../domain/tool/state.ts";
import { findAccount } from "../../readmodels/account/subject.ts";
import { openCredential } from "../../readmodels/credential/open.ts";
import { held } from "../../readmodels/mount/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { storeFile, storeText } from "../artifact/store.ts";
import { write } from "../operation.ts";
import { keepFile, recordRow, withoutTaken } from "./record.ts";
import { itemFingerprint } from "./seen.ts";

const MIN_SECRET_LENGTH = 24;

const CELL_LENGTH = 1000;
const BODY_CELL_LENGTH = 30_000;

/** The account that a hook's `user:password` stands for. A secret that could be guessed opens nothing. */
export async function hookAccount(user: string, password: string, scope: Scope): Promise<string> {
  const account = /^[\w.-]{1,100}$/.test(user) ? await findAccount(scope.world, user) : undefined;
  const { secret = "" } = (account && (await openCredential(account.id, "email-inbound", scope))) ?? {};
  const matches = isSameSecret(secret, password);
  if (account && matches && secret.length >= MIN_SECRET_LENGTH) return account.id;
  throw refuse(
    "UNAUTHORIZED",
    `The hook needs an account, and its email-inbound secret of ${MIN_SECRET_LENGTH} characters or more.`,
  );
}

/** The mounts that a mail is addressed to, among those that the hook's account operates. */
export async function addressees(mail: InboundMail, { world, caller }: Scope) {
  const found = [];
  for (const address of recipientsOf(mail)) {
    for (const shortId of shortIdsIn(address).slice(0, 20)) {
      for (const stored of await world.find(Mount, { shortId })) {
        const mount = await held(stored, world);
        const tool = mount.agent?.manifest.tools?.find(({ kind }) => kind === "email-inbound");
        if (tool && operates(mount, caller) && addressOf(mount) === address)
          found.push({ mount, tool, address });
      }
    }
  }
  return found;
}

export const noAddressee = () => refuse("MAIL_ADDRESS_UNKNOWN", "No mount of this account has that address.");

const titleOf = (text: string | null | undefined, otherwise: string) =>
  excerpt(text?.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ").trim() || otherwise, 200);

export const receiveMail = write({
  name: "email.receive",
  summary: "Take in a mail for one mount: its text and attachments as artifacts, and a row that names them.",
  routes: [],
  access: "account",
  input: Type.Object({ mountId: Uuid, mail: InboundMail }),
  output: Type.Object({ row_id: Type.Optional(Uuid), artifact_id: Uuid }),
  async prepare({ mail }, scope) {
    const body = storable(mail.TextBody || mail.HtmlBody || "");
    const text = { type: "text" as const, content: await storeText("TextBody", body, scope) };
    const attachments = [];
    for (const { Name, Content, ContentType } of mail.Attachments ?? []) {
      const mimeType = /^[\w.+-]{1,60}\/[\w.+-]{1,120}(;|$)/.test(ContentType ?? "") && ContentType;
      const bytes = Buffer.from(Content ?? "", "base64");
      const file = await storeFile(bytes, essenceOf(mimeType || UNKNOWN_MEDIA_TYPE), scope);
      attachments.push({ title: titleOf(Name, "Attachment"), held: file });
    }
    return { body, message: { title: titleOf(mail.Subject, "(no subject)"), held: text }, attachments };
  },
  async decide({ input: { mountId, mail }, prepared }, scope) {
    const bound = (await addressees(mail, scope)).find(({ mount }) => mount.id === mountId);
    if (!bound) throw noAddressee();
    const fingerprint = itemFingerprint(bound, ["message_id", mail.MessageID], scope.secrets);
    if (await scope.world.get(SeenItem, fingerprint))
      throw refuse("MAIL_ALREADY_RECEIVED", "This mail has been delivered before.");

    const cell = (text?: string | null, length = CELL_LENGTH) => (text ? excerpt(text, length) : undefined);
    const metadata = { from: cell(mail.From) ?? null };
    const message = keepFile(bound.mount, { ...prepared.message, metadata }, scope.mint);
    const attachments = prepared.attachments.map((file) => keepFile(bound.mount, file, scope.mint));
    const cells = {
      direction: "inbound",
      status: "received",
      from: cell(mail.From),
      to: bound.address,
      subject: cell(mail.Subject),
      body: cell(mail.StrippedTextReply || prepared.body, BODY_CELL_LENGTH),
      message_id: cell(headerOf(mail, "message-id") ?? mail.MessageID),
      in_reply_to: cell(headerOf(mail, "in-reply-to")),
      received_at: scope.now,
      artifact_id: message.artifactId,
      attachments: attachments.map(({ artifactId }) => artifactId),
    };
    const row = await recordRow(bound, await withoutTaken(bound, cells, scope.world), scope);
    return {
      events: [
        ...[message, ...attachments, row].flatMap(({ events }) => events),
        ItemSeen.of({ fingerprint, mountId }),
      ],
      answer: () => ({ row_id: row.rowId, artifact_id: message.artifactId }),
    };
  },
});
