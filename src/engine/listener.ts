import type { Caller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import type { Listener, News, Scope } from "../../readmodels/scope.ts";
import type { Waiters } from "./waiters.ts";

export interface Waiting {
  renew(): Promise<Scope>;
  /** Has the door call back when the client has gone. */
  onHangUp?(gone: () => void): void;
}

const stopped = () => refuse("UNAVAILABLE", "The server is stopping.", { stopping: true });

/** However many commits it hears of before it is asked, it holds only their span. */
export function listen(waiters: Waiters, topics: string[], { renew, onHangUp }: Waiting): Listener<Caller> {
  if (waiters.stopping.aborted) throw stopped();
  const ending = new AbortController();
  let heard: News | undefined;
  let wake = () => {};
  const unsubscribe = waiters.subscribe(topics, ({ after, through }) => {
    heard = { after: Math.min(heard?.after ?? after, after), through };
    if (waiters.stopping.aborted) close();
    wake();
  });
  function close() {
    unsubscribe();
    ending.abort("closed");
    wake();
  }
  onHangUp?.(close);

  let { position } = waiters.present.head;
  return {
    get position() {
      return position;
    },
    ended: ending.signal,
    close,
    renew,
    async next(ms) {
      if (!heard && !ending.signal.aborted) {
        let timer: NodeJS.Timeout | undefined;
        await new Promise<void>((resume) => {
          wake = resume;
          timer = setTimeout(resume, ms);
        });
        clearTimeout(timer);
      }
      if (waiters.stopping.aborted) throw stopped();
      const news = ending.signal.aborted ? undefined : heard;
      heard = undefined;
      position = Math.max(position, news?.through ?? waiters.told);
      return news;
    },
  };
}
