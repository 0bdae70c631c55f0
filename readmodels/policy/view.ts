import Type, { type Static } from "typebox";
import type { Mount } from "../../domain/mount/state.ts";
import { Policy, spentToday } from "../../domain/policy/state.ts";
import { Budgets, Mode, Spent, strictest } from "../../domain/policy/terms.ts";
import { Uuid } from "../../domain/schema.ts";
import type { Scope, World } from "../scope.ts";

/** A mount under no policy costs no query. */
export const policiesOf = async ({ policyIds }: Mount, world: World) => [
  ...(await world.all(Policy, policyIds)).values(),
];

export const PolicyView = Type.Object({
  mount_id: Uuid,
  mode: Mode,
  budgets: Budgets,
  /** Counted only while there is a budget for the day. */
  spent_today: Spent,
  inherited_from: Type.Array(Uuid, { description: "The earlier mounts whose policies it is under too." }),
});

export async function policyView(mount: Mount, { world, now }: Scope): Promise<Static<typeof PolicyView>> {
  const policies = await policiesOf(mount, world);
  const most = (what: keyof Spent) => Math.max(0, ...policies.map((policy) => spentToday(policy, now)[what]));
  return {
    mount_id: mount.id,
    ...strictest(policies),
    spent_today: { writes: most("writes"), effects: most("effects") },
    inherited_from: mount.policyIds.filter((id) => id !== mount.id),
  };
}
