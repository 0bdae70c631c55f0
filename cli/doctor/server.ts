import { isLoopback } from "../../domain/address.ts";
import type { Envelope } from "../../domain/envelope.ts";
import { errorCatalogue } from "../../domain/errors.ts";
import { DAY_MS } from "../../domain/time.ts";
import { attempt } from "../client/attempt.ts";
import type { Client } from "../client/client.ts";
import type { Output } from "../client/operations.ts";
import { time } from "../render.ts";
import { type Finding, outcomesOf } from "./finding.ts";

const PATIENCE_MS = 5000;

/** Signed tokens last five minutes, and links may last less. */
const TOLERATED_SKEW_MS = 30_000;

const EXPIRY_NOTICE_MS = 7 * DAY_MS;

/** The build supplies it. */
declare const VERSION: string;

/** Asked directly: an ordinary call would retry, and then answer from the store of a server that is down. */
async function askHealth(url: URL): Promise<Envelope<Output<"health">> | undefined> {
  const response = await fetch(`${url.href.replace(/\/$/, "")}/v0/health`, {
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  const body = Object(await response.json().catch(() => undefined));
  return body.schema_version ? body : undefined;
}

/** The server, and once it answers, all that depends on it. */
export async function checkServer(client: Client): Promise<Finding[]> {
  const { ok, warn, fail } = outcomesOf("server");
  const { origin, protocol, hostname } = client.url;
  const health = await askHealth(client.url).catch((error) => `${error.cause?.code ?? error.name}`);
  if (typeof health === "string")
    return [fail(`No answer came from ${origin} (${health}).`, errorCatalogue.NETWORK_ERROR.fix)];
  if (!health)
    return [
      fail(`${origin} is not a Riplog server.`, "Run `rip config set-url <url>`, or check TOKENRIP_API_URL."),
    ];
  if (!health.ok)
    return [fail(health.message, "See the server's log, and check its database and its --public-url.")];
  return [
    protocol === "http:" && !isLoopback(hostname)
      ? warn(`Keys travel to ${origin} unencrypted.`, "Put the server behind TLS, and use its https address.")
      : ok(`${origin} can read and write.`),
    checkVersions(health.data.version),
    checkClock(health.occurred_at),
    await checkIdentity(client),
  ];
}

function checkVersions(server: string): Finding {
  const { ok, warn } = outcomesOf("versions");
  return server === VERSION
    ? ok(`rip and the server are both ${VERSION}, and Node is ${process.versions.node}.`)
    : warn(`rip is ${VERSION}, and the server is ${server}.`, "Install the same release on both.");
}

function checkClock(serverTime: string): Finding {
  const { ok, fail } = outcomesOf("clock");
  const aheadMs = Date.now() - Date.parse(serverTime);
  if (Math.abs(aheadMs) <= TOLERATED_SKEW_MS) return ok("This machine's clock agrees with the server's.");
  const skew = `${Math.round(Math.abs(aheadMs) / 1000)} s ${aheadMs > 0 ? "ahead of" : "behind"}`;
  return fail(
    `This machine's clock is ${skew} the server's, so what it signs may be refused.`,
    "Turn on time synchronisation (NTP) on both.",
  );
}

async function checkIdentity(client: Client): Promise<Finding> {
  const { ok, warn, fail } = outcomesOf("identity");
  const me = await attempt(() => client.call("auth.whoami", {}));
  if (!me.ok) return fail(me.message, me.fix);
  const { alias, agent_id, key } = me.data;
  const who = `You are ${alias ?? agent_id}${key?.read_only ? ", with a read-only key" : ""}.`;
  return key?.expires_at && Date.parse(key.expires_at) - Date.parse(me.occurred_at) < EXPIRY_NOTICE_MS
    ? warn(
        `${who} The key expires at ${time(key.expires_at)}.`,
        "Make another with `rip auth keys create`, using a key that lasts longer.",
      )
    : ok(who);
}
