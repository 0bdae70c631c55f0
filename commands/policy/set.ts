import Type from "typebox";
import { Account } from "../../domain/account/state.ts";
import { because, Reason } from "../../domain/audit/events.ts";
import { refuse } from "../../domain/errors.ts";
import type { NewEvent } from "../../domain/event.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import { supervises } from "../../domain/operator/supervision.ts";
import { MountGoverned, PolicyMade, PolicyRetired, PolicySet } from "../../domain/policy/events.ts";
import type { Policy } from "../../domain/policy/state.ts";
import { Budgets, loosenedIn, Mode, strictest, type Terms } from "../../domain/policy/terms.ts";
import { Fields } from "../../domain/schema.ts";
import { overseenMountSubject, supervisesMount } from "../../readmodels/mount/overseen.ts";
import { MountReference } from "../../readmodels/mount/subject.ts";
import { PolicyView, policiesOf, policyView } from "../../readmodels/policy/view.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

export const setPolicy = write({
  name: "policy.set",
  summary:
    "Change a mount's mode or budgets. Its accounts may tighten them; only its operator may loosen them.",
  routes: ["PATCH /v0/mounts/:mount/policy"],
  access: "signed-in",
  input: Fields({
    mount: MountReference,
    mode: Type.Optional(Mode),
    ...Type.Partial(Budgets).properties,
    reason: Type.Optional(Reason),
  }),
  output: PolicyView,
  on: { mount: overseenMountSubject },
  prepare({ mount, reason, ...terms }) {
    if (Object.keys(terms).length === 0) throw refuse("INVALID_FIELD", "Give a mode or a budget.");
  },
  async decide({ input: { mount: _, reason, mode, ...budgets }, subject: mount }, scope) {
    const { world } = scope;
    const changed = (terms: Terms): Terms => ({
      mode: mode ?? terms.mode,
      budgets: { ...terms.budgets, ...budgets },
    });
    const policies = await policiesOf(mount, world);
    const own = policies.find(({ id }) => id === mount.id);
    const inherited = policies.filter((policy) => policy !== own);
    const held = strictest(policies);
    const loosened = loosenedIn(changed(held), held);

    // What an operator loosens becomes the mount's one policy, or those that it inherited would overrule it.
    const events =
      loosened.length > 0
        ? [...(await release(mount, inherited, loosened, scope)), ...govern(mount, own, changed(held), [])]
        : govern(mount, own, changed(own ?? strictest([])), inherited);
    return {
      events: reason === undefined ? events : [...events, because(reason)],
      answer: async () => policyView(await referred(world, Mount, mount.id), scope),
    };
  },
});

function govern(mount: Mount, own: Policy | undefined, terms: Terms, inherited: Policy[]): NewEvent[] {
  const policyId = mount.id;
  const made = PolicyMade.of({ policyId, accountId: mount.createdBy, teamId: mount.teamId });
  return [
    ...(own ? [] : [made]),
    PolicySet.of({ policyId, ...terms }),
    MountGoverned.of({ mountId: mount.id, policyIds: [policyId, ...inherited.map(({ id }) => id)] }),
  ];
}

/** A policy whose mount is gone can be reached only through its heirs, so that is where it is retired. */
async function release(mount: HeldMount, inherited: Policy[], loosened: string[], scope: Scope) {
  const { world, caller } = scope;
  if (!caller.operatorId || !(await supervisesMount(mount, scope)))
    throw refuse("OPERATOR_REQUIRED", `Only the mount's operator may loosen ${loosened.join(" and ")}.`);
  const events = [];
  for (const { id, accountId, teamId, retired } of inherited) {
    if (retired || (await world.get(Mount, id))) continue;
    const theirs =
      (teamId !== null && teamId === mount.teamId) ||
      supervises(caller, await referred(world, Account, accountId));
    if (theirs) events.push(PolicyRetired.of({ policyId: id }));
  }
  return events;
}
