import type { SdkError } from "./calls.ts";

export interface Status {
  loading: boolean;
  saving: boolean;
  error: SdkError | null;
  validationBlocked: boolean;
}

export interface Store<State> {
  getState(): State;
  subscribe(listener: (state: State) => void): () => void;
}

export interface Timing {
  pollMs?: number;
  debounceMs?: number;
}

/**
 * What the stores have in common. It loads and polls while it has listeners, and does its reads and writes one
 * at a time, so that no answer is ever older than the one before it.
 */
export function syncing<View>(view: () => View, load: () => Promise<void>, { pollMs = 5000 }: Timing) {
  const listeners = new Set<(state: View & Status) => void>();
  const status = { loading: true, validationBlocked: false };
  const errors: Record<"read" | "write", SdkError | null> = { read: null, write: null };
  let writes = 0;
  let queue: Promise<unknown> = Promise.resolve();
  let poller: number | undefined;
  let state: (View & Status) | undefined;

  function getState() {
    state ??= { ...view(), ...status, saving: writes > 0, error: errors.write ?? errors.read };
    return state;
  }

  function changed(): void {
    state = undefined;
    for (const listener of listeners) listener(getState());
  }

  /** Never rejects: a failure is in the state, and the answer says whether there was none. */
  function inTurn(kind: "read" | "write", work: () => Promise<void>): Promise<boolean> {
    if (kind === "write") writes++;
    const done = queue.then(work).then(
      () => null,
      (error: SdkError) => error,
    );
    const settled = done.then((error) => {
      if (kind === "write") writes--;
      else status.loading = false;
      const blocked = error?.code === "VALIDATION_BLOCKED";
      status.validationBlocked ||= blocked;
      errors[kind] = blocked ? null : error;
      changed();
      return !error;
    });
    queue = settled.catch(reportError);
    if (kind === "write") changed();
    return settled;
  }

  const refresh = () => inTurn("read", load);

  function subscribe(listener: (state: View & Status) => void) {
    if (listeners.size === 0) {
      void refresh();
      if (pollMs > 0) poller = setInterval(() => document.hidden || refresh(), Math.max(pollMs, 500));
    }
    listeners.add(listener);
    return () => {
      listeners.delete(listener);
      if (listeners.size === 0) clearInterval(poller);
    };
  }

  return {
    getState,
    subscribe,
    refresh,
    changed,
    write: (work: () => Promise<void>) => inTurn("write", work),
    forgetFailedWrite() {
      errors.write = null;
      changed();
    },
  };
}
