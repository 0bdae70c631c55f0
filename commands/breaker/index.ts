import Type, { type Static, type TObject } from "typebox";
import { because, Reason } from "../../domain/audit/events.ts";
import { BREAKER_EVENTS } from "../../domain/breaker/events.ts";
import { refuse } from "../../domain/errors.ts";
import type { Guard } from "../../domain/guard.ts";
import { Mount } from "../../domain/mount/state.ts";
import { supervises } from "../../domain/operator/supervision.ts";
import { renew } from "../../domain/policy/budget.ts";
import { Run } from "../../domain/run/state.ts";
import { Fields } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { AccountReference } from "../../readmodels/account/subject.ts";
import { type Breakable, breakableSubjects } from "../../readmodels/breaker/subject.ts";
import { MountReference } from "../../readmodels/mount/subject.ts";
import { policiesOf } from "../../readmodels/policy/view.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { ThreadReference } from "../../readmodels/thread/subject.ts";
import { write } from "../operation.ts";
import { trip } from "./trip.ts";

const fields = {
  mount: Type.Optional(MountReference),
  thread: Type.Optional(ThreadReference),
  account: Type.Optional(AccountReference),
  reason: Reason,
};

const isSupervised: Guard<Breakable> = {
  code: "NOT_SUPERVISED",
  holds: "The caller supervises an account that it concerns.",
  blocks: ({ kind, accounts }, { caller }) =>
    !accounts.some((account) => supervises(caller, account)) && `Only the ${kind}'s operator may do that.`,
};

const switching = {
  access: "operator" as const,
  input: Fields(fields),
  output: Type.Object({ subject: Type.String(), open: Type.Boolean(), changed: Type.Boolean() }),
  on: breakableSubjects,
  guards: [isSupervised],
  prepare({ reason, ...named }: Static<TObject<typeof fields>>) {
    if (Object.keys(named).length > 1) throw refuse("INVALID_FIELD", "Name one mount, thread or account.");
    return oneLine("reason", reason);
  },
};

/** Each route names one. */
const given = (subject: Breakable | undefined) => subject as Breakable;

const open = write({
  ...switching,
  name: "open-breaker",
  summary: "Stop an account, a mount or a thread, until an operator clears its breaker.",
  routes: [
    "POST /v0/accounts/:account/breaker/open",
    "POST /v0/mounts/:mount/breaker/open",
    "POST /v0/threads/:thread/breaker/open",
  ],
  async decide({ subject, prepared: reason }, scope) {
    const { kind, id, breaker } = given(subject);
    const opened = await trip(given(subject), { cause: "operator", reason }, scope);
    return {
      events: breaker ? [] : [...opened, because(reason)],
      answer: () => ({ subject: `${kind}:${id}`, open: true, changed: !breaker }),
    };
  },
});

const clear = write({
  ...switching,
  name: "clear-breaker",
  summary: "Close a breaker, and say why. A budget that opened it starts anew.",
  routes: [
    "POST /v0/accounts/:account/breaker/clear",
    "POST /v0/mounts/:mount/breaker/clear",
    "POST /v0/threads/:thread/breaker/clear",
  ],
  async decide({ subject, prepared: reason }, scope) {
    const { kind, id, breaker } = given(subject);
    const renewed = breaker?.cause === "budget" ? await renewal(id, breaker.runId, scope) : [];
    return {
      events: breaker ? [BREAKER_EVENTS[kind].Cleared.of({ id }), ...renewed, because(reason)] : [],
      answer: () => ({ subject: `${kind}:${id}`, open: false, changed: breaker !== null }),
    };
  },
});

async function renewal(mountId: string, runId: string | null, { world, now }: Scope) {
  const policies = await policiesOf(await referred(world, Mount, mountId), world);
  return renew({ policies, run: runId ? await world.get(Run, runId) : undefined }, now);
}

export const breakerWrites = [open, clear];
