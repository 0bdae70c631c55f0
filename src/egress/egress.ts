import type { Egress } from "../../commands/egress.ts";
import { pin } from "./pin.ts";
import { request } from "./request.ts";

/** `allowed` holds each `host:port` that may be reached although it is private. */
export function guardedEgress(allowed: string[]): Egress {
  const pinAllowed: Egress["pin"] = (host, port) => pin(host, port, allowed);
  return { pin: pinAllowed, request: (outgoing) => request(outgoing, pinAllowed) };
}
