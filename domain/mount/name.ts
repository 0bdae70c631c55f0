import { refuse } from "../errors.ts";
import { Line } from "../schema.ts";
import type { HeldMount } from "./rights.ts";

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
