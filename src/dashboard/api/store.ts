import { useSyncExternalStore } from "react";

/** A value that lives outside any component, and that components can follow. */
export function store<Value>(value: Value) {
  const listeners = new Set<() => void>();
  const get = () => value;
  const subscribe = (listener: () => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return {
    get,
    use: () => useSyncExternalStore(subscribe, get),
    set(next: Value) {
      value = next;
      for (const listener of listeners) listener();
    },
  };
}
