import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect } from "react";
import { request } from "./call.ts";
import { queries, refresh } from "./queries.ts";
import { useSession } from "./session.ts";
import { store } from "./store.ts";

/** However busy an account is, the screen is read again no more often than this. */
const REST_MS = 400;

const RECONNECT_MS = 2000;

/** Whether the stream was cut, and has not come back. */
export const cutOff = store(false);

const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));

let stale = false;
let refreshing = false;

async function noteChange() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  while (stale) {
    // A first read that is under way is not begun again, and its answer may be from before the change.
    stale = queries.isFetching({ predicate: (query) => !query.state.data && !query.isStatic() }) > 0;
    await refresh();
    await pause(REST_MS);
  }
  refreshing = false;
}

async function follow(signal: AbortSignal) {
  while (!signal.aborted) {
    try {
      const { body } = await request("watch", { own: true }, { signal });
      cutOff.set(false);
      // Whatever happened before the stream began is not in it.
      noteChange();
      const commits = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
      for (const reader = commits?.getReader(); reader && !(await reader.read()).done; ) noteChange();
    } catch {
      if (!signal.aborted) cutOff.set(true);
    }
    await pause(RECONNECT_MS);
  }
}

/** Keeps the screen up to date. A browser allows a server six connections, so a hidden tab gives up its stream. */
export function useLive(): void {
  const { token, account } = useSession() ?? {};
  const accountId = account?.agent_id;
  useEffect(() => {
    if (!token || !accountId) return;
    let stream = new AbortController();
    const restart = () => {
      stream.abort();
      stream = new AbortController();
      if (!document.hidden) follow(stream.signal);
    };
    restart();
    document.addEventListener("visibilitychange", restart);
    return () => {
      document.removeEventListener("visibilitychange", restart);
      stream.abort();
      cutOff.set(false);
    };
  }, [token, accountId]);
}
