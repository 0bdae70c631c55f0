import { isIP } from "node:net";
import { promisify } from "node:util";
import { failed, succeeded, unknown } from "../../../domain/effect/outcome.ts";
import { type CredentialOf, usable } from "../../../domain/tool/credentials.ts";
import { unanswered } from "../../effect/kind.ts";
import { type Letter, letterOf } from "./letter.ts";
import type { Delivery, Line, Sender } from "./sender.ts";

export const smtp: Sender = (call) => {
  const relay = usable("email-smtp", call.credential);
  const { letter, cells } = letterOf(call, relay.from);
  return { cells, send: (line) => deliver(letter, relay, line) };
};

async function deliver(letter: Letter, relay: CredentialOf<"email-smtp">, line: Line): Promise<Delivery> {
  const { host, user, password: pass } = relay;
  const port = Number(relay.port ?? (relay.tls === "implicit" ? 465 : 587));
  const { tls = port === 465 ? "implicit" : "starttls" } = relay;
  const pinned = await line.egress.pin(host, port);
  if (pinned.outcome !== "pinned") return unanswered(pinned);

  const { default: Composer } = await import("nodemailer/lib/mail-composer");
  const { default: Connection } = await import("nodemailer/lib/smtp-connection");
  const mail = new Composer({ ...letter, references: letter.inReplyTo }).compile();
  const { addresses } = pinned;
  const connection = new Connection({
    host: (addresses.find(({ family }) => family === 4) ?? addresses[0])?.address,
    servername: isIP(host) ? undefined : host,
    port,
    secure: tls === "implicit",
    requireTLS: tls === "starttls",
    ignoreTLS: tls === "none",
  });

  let offered = false;
  const converse = async (): Promise<Delivery> => {
    await promisify(connection.connect).call(connection);
    if (user) await promisify(connection.login).call(connection, { user, pass });
    const message = await mail.build();
    offered = true;
    const sent = await promisify(connection.send).call(connection, mail.getEnvelope(), message);
    return succeeded({ message_id: mail.messageId(), rejected: sent?.rejected });
  };
  let timer: NodeJS.Timeout | undefined;
  const cutOff = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error("no answer in time")), line.timeoutMs);
    connection.on("error", reject);
  });
  try {
    return await Promise.race([converse(), cutOff]);
  } catch (error) {
    const { message, responseCode } = error as Error & { responseCode?: number };
    // Once the mail has been offered, only the relay's own "no" shows that it was not taken.
    const said = `${host}: ${message}.`;
    if (responseCode) return failed("TOOL_FAILED", said);
    return offered ? unknown(said) : failed("UPSTREAM_UNREACHABLE", said);
  } finally {
    clearTimeout(timer);
    connection.close();
  }
}
