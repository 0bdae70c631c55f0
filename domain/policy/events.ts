import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Time, Uuid } from "../schema.ts";
import { Budgets, Mode, Spent } from "./terms.ts";

/** A policy's id is that of the mount that it was made for. */
export const PolicyMade = event("policy.made", {
  structure: { policyId: Uuid, accountId: Type.String(), teamId: Nullable(Uuid) },
});

export const PolicySet = event("policy.set", { structure: { policyId: Uuid, mode: Mode, budgets: Budgets } });

/** Its mount is gone, and an operator has said what takes its place. New mounts no longer inherit it. */
export const PolicyRetired = event("policy.retired", { structure: { policyId: Uuid } });

/** Replaces the whole set that a mount is under. */
export const MountGoverned = event("mount.governed", {
  structure: { mountId: Uuid, policyIds: Type.Array(Uuid) },
});

/** What has been spent under a policy, in the day that `endsAt`. Only what has a budget is metered. */
export const DayMetered = event("policy.metered", {
  structure: { policyId: Uuid, spent: Spent, endsAt: Time },
});

export const RunMetered = event("run.metered", { structure: { runId: Uuid, spent: Spent } });

/** The mount accepts this version of its agent, which ends its drift. */
export const MountRebaselined = event("mount.rebaselined", {
  structure: { mountId: Uuid, agentVersion: Type.Integer() },
});
