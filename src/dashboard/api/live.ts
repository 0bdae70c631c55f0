import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect } from "react";
import { request } from "./call.ts";
import { queries, refresh } from "./queries.ts";
import { useSession } from "./session.ts";
import { store } from "./store.ts";

/** However busy the accounts are, the screen rests for this long, and for as long again as it took to read. */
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
    const began = performance.now();
    await refresh();
    await pause(REST_MS + performance.now() - began);
  }
  refreshing = false;
}

async function follow(ofOperator: boolean, signal: AbortSignal) {
  while (!signal.aborted) {
    try {
      const { body } = await (ofOperator
        ? request("operator.watch", {}, { signal })
        : request("watch", { own: true }, { signal }));
      cutOff.set(false);
      // Whatever happened before the stream began is not in it.
      noteChange();
      const commits = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
      for (const reader = commits?.getReader(); reader && !(await reader.read()).done; ) noteChange();
    } catch {
      if (!signal.aborted) cutOff.set(true);
    }
    // An operator's stream also ends when their accounts change.
    await pause(cutOff.get() ? RECONNECT_MS : REST_MS);
  }
}

/** Keeps the screen up to date. A browser allows a server six connections, so a hidden tab gives up its stream. */
export function useLive(): void {
  const { token, operator } = useSession() ?? {};
  const ofOperator = !!operator;
  useEffect(() => {
    if (!token) return;
    let stream = new AbortController();
    const restart = () => {
      stream.abort();
      stream = new AbortController();
      if (!document.hidden) follow(ofOperator, stream.signal);
    };
    restart();
    document.addEventListener("visibilitychange", restart);
    return () => {
      document.removeEventListener("visibilitychange", restart);
      stream.abort();
      cutOff.set(false);
    };
  }, [token, ofOperator]);
}
