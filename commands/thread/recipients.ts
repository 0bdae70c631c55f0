import { AccountRegistered } from "../../domain/account/events.ts";
import { Account } from "../../domain/account/state.ts";
import { refuse } from "../../domain/errors.ts";
import { GREETER } from "../../domain/thread/greeter.ts";
import { findAccount } from "../../readmodels/account/subject.ts";
import type { World } from "../../readmodels/scope.ts";

/** The ids of the accounts named, and the events that must come first for all of them to exist. */
export async function recipients(world: World, names: string[]) {
  const ids = await Promise.all(
    names.map(async (name) => {
      if (name === GREETER.alias) return GREETER.id;
      const account = await findAccount(world, name);
      if (!account) throw refuse("RECIPIENT_NOT_FOUND", `There is no account ${name}.`);
      return account.id;
    }),
  );
  const unborn = ids.includes(GREETER.id) && !(await world.get(Account, GREETER.id));
  return {
    ids,
    events: unborn ? [AccountRegistered.of({ accountId: GREETER.id, alias: GREETER.alias })] : [],
  };
}
