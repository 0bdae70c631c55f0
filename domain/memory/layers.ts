import type { MemoryScope } from "../agent/manifest.ts";
import type { Agent } from "../agent/state.ts";
import type { NewEvent } from "../event.ts";
import type { Mint } from "../mint.ts";
import { attachmentOf, type Keeping, keptInCommon, keptPrivately } from "../mount/keeping.ts";
import type { DeployedMount, HeldMount } from "../mount/rights.ts";

/** One of the layers of memory, which are kept strictly apart. */
export interface Layer {
  scope: MemoryScope;
  partition: string;
  /** What stands for the layer's mount, or else its agent, in an alias. */
  shortId: string;
  /** Where its artifacts go. The events make that place, so call it once in a decision. */
  keep(mint: Mint): { keeping: Keeping; events: NewEvent[] };
}

type Home = Pick<Agent, "id" | "ownerId" | "teamId" | "folderId">;

/** A team's agent keeps it in the team's name, so that whoever leaves the team keeps none of it. */
export const sharedLayer = ({ id, ownerId, teamId, folderId }: Home): Layer => ({
  scope: "shared",
  partition: `agent:${id}`,
  shortId: id.slice(-12),
  keep: () => ({
    keeping: {
      ownerId: teamId ?? ownerId,
      teams: teamId ? [{ id: teamId }] : [],
      attachedTo: `agent:${id}`,
      folderId,
      visibility: "private",
    },
    events: [],
  }),
});

/** A personal mount has none. */
export const teamLayer = (mount: HeldMount): Layer | null =>
  mount.team && {
    scope: "team",
    partition: attachmentOf(mount),
    shortId: mount.shortId,
    keep: () => ({ keeping: keptInCommon(mount), events: [] }),
  };

export const privateLayer = (mount: HeldMount, accountId: string): Layer => ({
  scope: "operator-private",
  partition: `${attachmentOf(mount)}/${accountId}`,
  shortId: mount.shortId,
  keep: (mint) => keptPrivately(mount, accountId, mint),
});

/** What one of a mount's operators reaches under a scope. Another's partition is never among these. */
export function layerOf(mount: DeployedMount, accountId: string, scope: MemoryScope): Layer | null {
  if (scope === "shared") return sharedLayer(mount.agent);
  return scope === "team" ? teamLayer(mount) : privateLayer(mount, accountId);
}
