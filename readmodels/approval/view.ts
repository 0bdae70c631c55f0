import Type, { type Static } from "typebox";
import { PROPOSAL_STATUSES, Proposal, statusOf } from "../../domain/approval/state.ts";
import { mountLabel } from "../../domain/mount/name.ts";
import { Mount } from "../../domain/mount/state.ts";
import { Operator } from "../../domain/operator/state.ts";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { aliasOf } from "../account/subject.ts";
import { effectProgress } from "../effect/progress.ts";
import { referred, type Scope } from "../scope.ts";

export const ProposalHeading = Type.Object({
  id: Uuid,
  kind: Type.String({ description: "`tool`, `connection.call` or `schedule`." }),
  summary: Type.String(),
  status: Type.Enum(PROPOSAL_STATUSES),
  revision: Count,
  mount_id: Uuid,
  mount: Type.String(),
  account_id: Type.String(),
  account_alias: Nullable(Type.String()),
  run_id: Uuid,
  created_at: Time,
  expires_at: Time,
  closed_at: Nullable(Time),
  closed_by: Nullable(Type.String({ description: "The name of the operator who closed it." })),
  reason: Nullable(Type.String()),
});

const Outcome = Type.Object({
  status: Type.Enum(["in_flight", "succeeded", "failed", "unknown"]),
  result: Type.Optional(Type.Unknown()),
  error: Type.Optional(Type.String()),
  message: Type.Optional(Type.String()),
});

export const ProposalView = Type.Object({
  ...ProposalHeading.properties,
  request: JsonObject,
  /** Of an effect that was approved. */
  outcome: Nullable(Outcome),
});

export async function proposalHeading(
  proposal: Proposal,
  { world, now }: Scope,
): Promise<Static<typeof ProposalHeading>> {
  return {
    id: proposal.id,
    kind: proposal.kind,
    summary: proposal.summary,
    status: statusOf(proposal, now),
    revision: proposal.revision,
    mount_id: proposal.mountId,
    mount: mountLabel(await referred(world, Mount, proposal.mountId)),
    account_id: proposal.accountId,
    account_alias: await aliasOf(world, proposal.accountId),
    run_id: proposal.runId,
    created_at: proposal.createdAt,
    expires_at: proposal.expiresAt,
    closed_at: proposal.closedAt,
    closed_by: proposal.closedBy && (await referred(world, Operator, proposal.closedBy)).name,
    reason: proposal.reason,
  };
}

export async function proposalView(proposal: Proposal, scope: Scope): Promise<Static<typeof ProposalView>> {
  const { id: effectId, mountId, status, request } = proposal;
  const progress =
    status === "approved" ? await effectProgress(scope.world, { mountId, effectId }) : undefined;
  const outcome = progress === "in flight" ? { status: "in_flight" as const } : (progress ?? null);
  return { ...(await proposalHeading(proposal, scope)), request, outcome };
}

/** An answer that shows the proposal as the command has left it. */
export const showingProposal = (id: string, scope: Scope) => async () =>
  proposalView(await referred(scope.world, Proposal, id), scope);
