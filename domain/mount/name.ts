import { refuse } from "../errors.ts";
import { Line } from "../schema.ts";
import type { HeldMount } from "./rights.ts";
import type { Mount } from "./state.ts";

export const MountName = Line(100);

/** `holder` is the mount that has the wanted name now, if any. */
export function assertNameFree(holder: HeldMount | undefined): void {
  if (!holder) return;
  const who = holder.team ? `The team ${holder.team.slug} already has` : "You already have";
  const which = holder.name ? `a mount named ${holder.name}` : "the default mount";
  const hidden = holder.archivedAt
    ? " An undo has archived it: load it to bring it back, or unmount it."
    : "";
  throw refuse("MOUNT_NAME_TAKEN", `${who} ${which} of ${holder.agentSlug}.${hidden}`);
}

/** How a person names a mount. */
export const mountLabel = ({ agentSlug, name }: Mount) =>
  name === null ? agentSlug : `${agentSlug}:${name}`;

/** Reads what `mountLabel` writes. Anything else has no slug, and so names no mount. */
export function parseLabel(label: string): Pick<Mount, "agentSlug" | "name"> {
  const [, agentSlug = "", name = null] = /^([^:]+)(?::(.+))?$/.exec(label) ?? [];
  return { agentSlug, name };
}

export const ambiguousMount = (reference: string, one: Mount, other: Mount) =>
  refuse("AMBIGUOUS_MOUNT", `${reference} names both ${one.id} and ${other.id}.`);
