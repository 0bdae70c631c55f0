import { store } from "./store.ts";

export interface Account {
  agent_id: string;
  alias: string | null;
}

export interface Session {
  /** An operator's login, or the hour-long API key that an account's link was traded for. */
  token: string;
  operator?: { name: string; admin: boolean };
  /** Whose rights the pages have. An operator may supervise none yet. */
  account?: Account;
  /** It outlives the tab. */
  kept?: boolean;
}

const KEY = "riplog.session";

/**
 * Never a cookie. A browser sends a host's cookies to every port on it, so an agent that listened on this machine
 * would be handed its operator's login. Storage belongs to one port, and no other page can make it be sent.
 */
const current = store<Session | undefined>(
  JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null") ?? undefined,
);

export const session = current.get;

export const useSession = current.use;

export function beginSession(next: Session): void {
  sessionStorage.setItem(KEY, JSON.stringify(next));
  if (next.kept) localStorage.setItem(KEY, JSON.stringify(next));
  current.set(next);
}

/** Forgets `token`, unless another session has taken its place. */
export function forgetSession(token: string): void {
  for (const storage of [sessionStorage, localStorage])
    if (storage.getItem(KEY)?.includes(token)) storage.removeItem(KEY);
  if (session()?.token === token) current.set(undefined);
}

export function actAs(account: Account | undefined): void {
  const now = session();
  if (now?.operator)
    beginSession({ ...now, account: account && { agent_id: account.agent_id, alias: account.alias } });
}

/** The token of the share link by which this page was opened. */
export const shareLink = () => new URLSearchParams(location.search).get("cap") ?? undefined;
