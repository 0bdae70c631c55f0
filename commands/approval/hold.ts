import { ProposalMade } from "../../domain/approval/events.ts";
import { Proposal, statusOf } from "../../domain/approval/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import type { Mount } from "../../domain/mount/state.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { excerpt, oneLine } from "../../domain/text.ts";
import { DAY_MS, later } from "../../domain/time.ts";
import { stewardOf } from "../../readmodels/mount/overseen.ts";
import { held } from "../../readmodels/mount/subject.ts";
import type { Deciding } from "../operation.ts";
import { tellOperators } from "../operator/tell.ts";

const LIFE_MS = 7 * DAY_MS;

/** More than a person would read. */
const MAX_PENDING = 100;

const SUMMARY_LENGTH = 200;

interface Proposed {
  /** The name of one of `PROPOSAL_KINDS`. */
  kind: string;
  mount: Mount;
  summary: string;
  request: JsonObject;
}

/** The events that put something before the mount's operator, and tell them. */
export async function hold({ kind, mount, summary, request }: Proposed, scope: Deciding<AccountCaller>) {
  const { world, now, mint } = scope;
  const { accountId } = scope.caller;
  const open = await world.find(Proposal, { mountId: mount.id, status: "pending" });
  if (open.filter((proposal) => statusOf(proposal, now) === "pending").length >= MAX_PENDING)
    throw refuse("TOO_MANY_PROPOSALS", `The mount is at its limit of ${MAX_PENDING} pending proposals.`);

  const [proposalId, mountId, expiresAt] = [mint.id(), mount.id, later(now, LIFE_MS)];
  const line = oneLine("summary", excerpt(summary, SUMMARY_LENGTH));
  const made = ProposalMade.of({ proposalId, mountId, accountId, kind, expiresAt, summary: line, request });
  const data = {
    proposal_id: proposalId,
    kind,
    mount_id: mountId,
    account_id: accountId,
    expires_at: expiresAt,
  };
  const steward = await stewardOf(await held(mount, world), world);
  return {
    proposalId,
    events: [made, ...(await tellOperators([steward], { type: made.type, data }, scope))],
  };
}
