import { entity } from "../entity.ts";
import type { Settings } from "../settings.ts";
import { AccountRegistered, KeyIssued } from "./events.ts";

export interface Account {
  id: string;
  alias: string | null;
  registeredAt: string;
}

export const Account = entity<Account>("account", {
  owner: (account) => account.id,
  evolve: (on) => [
    on.create(AccountRegistered, "accountId", ({ alias }, origin) => ({
      alias,
      registeredAt: origin.occurredAt,
    })),
  ],
});

/** An API key. Its id is the key's digest; the key itself is never stored. */
export interface Key {
  id: string;
  accountId: string;
  createdAt: string;
}

export const Key = entity<Key>("key", {
  evolve: (on) => [
    on.create(KeyIssued, "keyDigest", ({ accountId }, origin) => ({
      accountId,
      createdAt: origin.occurredAt,
    })),
  ],
});

/** On a loopback-only server every account belongs to whoever sits at the machine. */
export const areColleagues = (one: Account, other: Account, settings: Settings) =>
  one.id === other.id || settings.loopbackOnly;
