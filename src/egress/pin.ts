import { lookup } from "node:dns/promises";
import type { NotSent, Pinned } from "../../commands/egress.ts";
import { bareHost, destinationOf } from "./destination.ts";

export const notSent = (reason: NotSent["reason"], message: string): NotSent => ({
  outcome: "not_sent",
  reason,
  message,
});

/** An error's code says what went wrong, where its message might repeat a secret. */
export const codeOf = (error: unknown) => (error as { code?: string }).code ?? "no reason given";

/** Looks a host up once. An IP address is its own answer, and is judged like any other. */
export async function pin(host: string, port: number, allowed: string[]): Promise<Pinned | NotSent> {
  const named = destinationOf(host, port);
  if (!named) return notSent("invalid", "That is not a host and a port.");
  let addresses: Pinned["addresses"];
  try {
    addresses = await lookup(bareHost(named.replace(/:\d+$/, "")), { all: true });
  } catch (error) {
    return notSent("unreachable", `${host} could not be looked up (${codeOf(error)}).`);
  }
  const { isPublic } = await import("./address.ts");
  if (allowed.includes(named) || addresses.every(({ address }) => isPublic(address)))
    return { outcome: "pinned", addresses };
  return notSent("blocked", `${named} is not a public address, and RIPLOG_EGRESS_ALLOW does not name it.`);
}
