import { Surface, SurfaceRevision } from "../../domain/surface/state.ts";
import { later } from "../../domain/time.ts";
import type { Scope } from "../scope.ts";

const LIFE_MS = 60_000;

/** A frame can send no credential, so its address holds a ticket. That opens one revision's HTML, and no data. */
export const ticketFor = ({ id, revisionId }: Surface, { secrets, now }: Scope) =>
  secrets.seal(["surface", id, revisionId, later(now, LIFE_MS)].join(" "));

export async function redeem(ticket: string, { secrets, world, now }: Scope) {
  let opened: string;
  try {
    opened = secrets.open(ticket);
  } catch {
    return undefined;
  }
  const [purpose, surfaceId = "", revisionId = "", until = ""] = opened.split(" ");
  if (purpose !== "surface" || until <= now || !(await world.get(Surface, surfaceId))) return undefined;
  return world.get(SurfaceRevision, revisionId);
}
