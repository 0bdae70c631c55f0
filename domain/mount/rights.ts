import type { Agent } from "../agent/state.ts";
import type { Caller } from "../caller.ts";
import type { Guard } from "../guard.ts";
import { isMember, type Team } from "../team/state.ts";
import type { Mount } from "./state.ts";

/** A mount with its team and its agent as they are now: all that is needed to say what any caller may do. */
export interface HeldMount extends Mount {
  team: Team | null;
  /** Null once it is detached. */
  agent: Agent | null;
}

/** A mount that still has its agent. */
export interface DeployedMount extends HeldMount {
  agent: Agent;
}

/** Owning a personal mount, or being in a team mount's team now. Having made it is not enough. */
export const operates = ({ ownerId, team }: HeldMount, caller: Pick<Caller, "accountId">) =>
  team ? isMember(team, caller) : ownerId !== null && ownerId === caller.accountId;

/** For what a team's other members may not do: unmount it, or lend it the team's connections. */
export const managesMount: Guard<HeldMount> = {
  code: "FORBIDDEN",
  holds: "The account made the mount, or owns its team.",
  blocks: ({ createdBy, team }, { caller }) =>
    caller.accountId !== createdBy &&
    caller.accountId !== team?.ownerId &&
    "Only whoever made the mount, or the owner of its team, may do that.",
};

export const hasItsAgent: Guard<{ mount: Mount }> = {
  code: "MOUNT_DETACHED",
  holds: "The mount still has its agent.",
  blocks: ({ mount }) =>
    mount.detachedAt !== null && `The agent ${mount.agentSlug} has been deleted by its owner.`,
};
