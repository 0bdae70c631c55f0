import { Account } from "../../domain/account/state.ts";
import type { BreakerKind } from "../../domain/breaker/events.ts";
import type { Breaker } from "../../domain/breaker/state.ts";
import { mountLabel } from "../../domain/mount/name.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { supervises } from "../../domain/operator/supervision.ts";
import { collaboratorsOf, type TeamedThread } from "../../domain/thread/collaborators.ts";
import { accountSubject } from "../account/subject.ts";
import { overseenMountSubject, stewardOf } from "../mount/overseen.ts";
import type { Scope, World } from "../scope.ts";
import { type Subject, widen } from "../subject.ts";
import { findThread, threadSubject } from "../thread/subject.ts";

/** A mount, a thread or an account, as far as its breaker goes. */
export interface Breakable {
  kind: BreakerKind;
  id: string;
  label: string | null;
  breaker: Breaker | null;
  /** Those whose operators are told when it opens, and may clear it. */
  accounts: Account[];
}

export const breakableMount = async (mount: HeldMount, world: World): Promise<Breakable> => ({
  kind: "mount",
  id: mount.id,
  label: mountLabel(mount),
  breaker: mount.breaker,
  accounts: [await stewardOf(mount, world)],
});

export const breakableThread = async (thread: TeamedThread, world: World): Promise<Breakable> => ({
  kind: "thread",
  id: thread.id,
  label: thread.title,
  breaker: thread.breaker,
  accounts: [...(await world.all(Account, collaboratorsOf(thread))).values()],
});

export const breakableAccount = (account: Account): Breakable => ({
  kind: "account",
  id: account.id,
  label: account.alias,
  breaker: account.breaker,
  accounts: [account],
});

/** It is the caller's own, or that of an account which they supervise. */
export const concerns = ({ accounts }: Breakable, { caller }: Pick<Scope, "caller">) =>
  accounts.some((account) =>
    caller.accountId ? account.id === caller.accountId : supervises(caller, account),
  );

const id = (breakable: Breakable) => breakable.id;

const thread: Subject<Breakable> = {
  kind: "thread",
  id,
  async find(reference, scope) {
    const { world, caller } = scope;
    const found = await (caller.accountId
      ? threadSubject.find(reference, scope)
      : findThread(world, reference));
    const breakable = found && (await breakableThread(found, world));
    return breakable && (caller.accountId || concerns(breakable, scope)) ? breakable : undefined;
  },
};

export const breakableSubjects = {
  mount: widen(overseenMountSubject, { load: (mount, { world }) => breakableMount(mount, world), id }),
  thread,
  account: widen(accountSubject, { load: async (account) => breakableAccount(account), id }),
};
