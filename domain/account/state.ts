import { AccountBreakerCleared, AccountBreakerOpened } from "../breaker/events.ts";
import { type Breaker, opening } from "../breaker/state.ts";
import { entity } from "../entity.ts";
import { AccountBound, AccountUnbound } from "../operator/events.ts";
import type { Settings } from "../settings.ts";
import {
  AccountProven,
  AccountRegistered,
  AccountRenamed,
  KeyIssued,
  KeyRevoked,
  ProfileSet,
} from "./events.ts";

export interface Account {
  id: string;
  alias: string | null;
  registeredAt: string;
  /** Its private key has signed here. Until then, whoever registered it may have been a squatter. */
  proven: boolean;
  /** The operator that it is bound to. */
  operatorId: string | null;
  /** Its private key vouched for that binding, which therefore is not a squatter's. */
  bindingSigned: boolean;
  breaker: Breaker | null;
}

export const Account = entity<Account>("account", {
  owner: (account) => account.id,
  evolve: (on) => [
    on.create(AccountRegistered, "accountId", ({ alias }, origin) => ({
      alias,
      registeredAt: origin.occurredAt,
      proven: false,
      operatorId: null,
      bindingSigned: false,
      breaker: null,
    })),
    on.change(AccountProven, "accountId", () => ({ proven: true })),
    on.change(AccountRenamed, "accountId", (_account, { alias }) => ({ alias })),
    // This changes nothing here, but it is how the past of a profile is found.
    on.change(ProfileSet, "accountId", () => ({})),
    on.change(AccountBound, "accountId", (_account, { operatorId, signed }) => ({
      operatorId,
      bindingSigned: signed,
    })),
    on.change(AccountBreakerOpened, "id", opening),
    on.change(AccountBreakerCleared, "id", () => ({ breaker: null })),
    on.change(AccountUnbound, "accountId", () => ({ operatorId: null, bindingSigned: false })),
  ],
});

/** An API key. Its id is the key's digest; the key itself is never stored. */
export interface Key {
  id: string;
  accountId: string;
  /** The account's default key has none. */
  name: string | null;
  readOnly: boolean;
  /** It was granted to an MCP client, and opens no other door. */
  mcpOnly: boolean;
  createdAt: string;
  expiresAt: string | null;
}

export const Key = entity<Key>("key", {
  evolve: (on) => [
    on.create(KeyIssued, "keyDigest", ({ accountId, name = null, readOnly, mcpOnly, expiresAt }, origin) => ({
      accountId,
      name,
      readOnly,
      mcpOnly,
      expiresAt,
      createdAt: origin.occurredAt,
    })),
    on.change(KeyRevoked, "keyDigest", () => null),
  ],
});

/** Accounts of one operator. On a loopback-only server, the unbound ones belong to whoever sits at the machine. */
export const areColleagues = (one: Account, other: Account, settings: Settings) =>
  one.id === other.id ||
  (one.operatorId === other.operatorId && (one.operatorId !== null || settings.loopbackOnly));
