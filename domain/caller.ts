import Type, { type Static } from "typebox";
import type { ShareLink } from "./share/link.ts";

/** Set by the door that a call came through, never by a parameter. */
export const Actor = Type.Enum(["cli", "mcp", "operator", "guest", "daemon"]);
export type Actor = Static<typeof Actor>;

export interface Caller {
  actor: Actor;
  /** The account whose rights the caller has: their own, or the supervised one that an operator named. */
  accountId: string | null;
  /** The person whose login this is. */
  operatorId?: string;
  loginId?: string;
  /** An admin operator who is not acting as an account, or whoever holds the store. */
  admin: boolean;
  /** Holds the store itself: its database URL, or read access to its data directory. */
  holdsStore?: boolean;
  /** The share link that came with the call. */
  link?: ShareLink;
}

export interface AccountCaller extends Caller {
  accountId: string;
}

export interface OperatorCaller extends Caller {
  operatorId: string;
  loginId: string;
}

/** Who answers for a call, and so has its runs and its refusals: the person, where there is one. */
export const principalOf = (who: { accountId: string | null; operatorId?: string | null }) =>
  who.operatorId ?? who.accountId;

/** Whose idempotency keys and uploads a call uses. A guest's belong to the link. */
export const holderOf = ({ accountId, link }: Caller) => accountId ?? link?.id;
