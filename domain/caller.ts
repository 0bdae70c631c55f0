import Type, { type Static } from "typebox";

/** Set by the door that a call came through, never by a parameter. */
export const Actor = Type.Enum(["cli", "mcp", "operator", "guest", "daemon"]);
export type Actor = Static<typeof Actor>;

export interface Caller {
  actor: Actor;
  accountId: string | null;
  /** Holds the store itself: its database URL, or read access to its data directory. */
  admin: boolean;
}

export interface AccountCaller extends Caller {
  accountId: string;
}
