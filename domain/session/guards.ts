import { canEdit, mayLoadAgent, type OwnedAgent } from "../agent/guards.ts";
import { type Guard, heldOnPart } from "../guard.ts";
import type { DeployedMount, HeldMount } from "../mount/rights.ts";
import type { Run } from "../run/state.ts";
import type { EndReason, Session } from "./state.ts";

/** An agent, with the mount that a load of it would use, unless that load would make the mount. */
export interface Loadable {
  agent: OwnedAgent;
  mount?: DeployedMount;
}

/** Whoever may edit an agent and mounts it for a team lends it to that team, for as long as they are in it. */
export const isLent = ({ agent, mount }: { agent: OwnedAgent; mount?: HeldMount }) =>
  mount?.team?.members.includes(mount.createdBy) && canEdit(agent, { accountId: mount.createdBy });

export const mayLoad: Guard<Loadable> = heldOnPart(
  (loadable: Loadable) => (isLent(loadable) ? undefined : loadable.agent),
  mayLoadAgent,
);

export interface SessionRun {
  session: Session;
  run: Run;
}

/** A session whose account can still reach its mount. */
export interface Sitting extends SessionRun, Required<Loadable> {}

const BECAUSE: Partial<Record<EndReason, string>> = {
  unmounted: ", when its mount was removed",
  "agent-deleted": ", when its agent was deleted",
  "left-team": ", when its account left the team",
};

export const sessionIsOpen: Guard<SessionRun>[] = [
  {
    code: "SESSION_ENDED",
    holds: "The session has not been ended.",
    blocks: ({ run, session: { endReason } }) =>
      run.endedAt !== null &&
      endReason !== "expired" &&
      `The session ended at ${run.endedAt}${BECAUSE[endReason ?? "finished"] ?? ""}.`,
  },
  {
    code: "SESSION_EXPIRED",
    holds: "The session has not expired.",
    blocks: ({ session: { expiresAt, endReason } }, { now }) =>
      (now >= expiresAt || endReason === "expired") && `The session expired at ${expiresAt}.`,
  },
];

/** An agent that is unlisted meanwhile takes no more from strangers. */
export const sessionIsLive: Guard<Sitting>[] = [...sessionIsOpen, mayLoad];
