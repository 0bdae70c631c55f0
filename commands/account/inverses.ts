import * as events from "../../domain/account/events.ts";
import { BLANK_PROFILE, Profile } from "../../domain/account/profile.ts";
import { Account } from "../../domain/account/state.ts";
import { refuse } from "../../domain/errors.ts";
import { aspect, type Restoring, touch } from "../undo/aspect.ts";
import { BOOKKEEPING, inversesOf, none } from "../undo/inverse.ts";
import { rename } from "./update.ts";

export async function ownAccount(id: string, { caller }: Restoring): Promise<void> {
  if (id !== caller.accountId) throw refuse("FORBIDDEN", "Only the account itself may change that.");
}

const alias = aspect("alias", {
  entity: Account,
  value: (account) => account?.alias ?? null,
  open: ownAccount,
  restore: async ({ id, before }, _opened, { world }) => ({
    does: "restore its alias",
    events: await rename(world, id, before?.alias),
  }),
});

const textOf = (profile: Profile | undefined) => {
  const { id: _, ...text } = profile ?? { id: "", ...BLANK_PROFILE };
  return text;
};

const profile = aspect("text", {
  entity: Profile,
  within: "account",
  value: textOf,
  open: ownAccount,
  restore: ({ id: accountId, before }) => ({
    does: "restore the profile",
    events: [events.ProfileSet.of({ accountId, ...textOf(before) })],
  }),
});

const keys = none("Keys are never undone.");

export const accountInverses = inversesOf(events, {
  AccountRegistered: none("An account stays."),
  AccountProven: BOOKKEEPING,
  AccountRenamed: ({ accountId }) => touch(alias, accountId),
  ProfileSet: ({ accountId }) => touch(profile, accountId),
  KeyIssued: keys,
  KeyRevoked: keys,
  TokenSpent: BOOKKEEPING,
});
