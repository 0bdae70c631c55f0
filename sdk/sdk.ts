// `window.tokenrip`, which is put before every surface.
import type * as ReactLibrary from "react";
import type { SurfaceInfo } from "../domain/surface/protocol.ts";
import { artifactStore } from "./artifact-store.ts";
import { artifacts, tables } from "./calls.ts";
import type { Store } from "./store.ts";
import { tableStore } from "./table-store.ts";

const info = document.currentScript?.dataset.surface ?? "{}";

/** The page's own, whether the server's or a CDN's. */
function react(): typeof ReactLibrary {
  const library = Reflect.get(window, "React");
  if (library) return library;
  throw new Error('The hooks need React: add <script src="/surface/lib/react.js"></script>.');
}

function useStore<Kept extends Store<object>>(store: Kept) {
  return { ...store, ...react().useSyncExternalStore(store.subscribe, store.getState) };
}

/** Options are compared by value, so that a component may write them in place. */
const hookFor =
  <Options>(make: (key: string, options?: Options) => Store<object>) =>
  (key: string, options?: Options) =>
    useStore(react().useMemo(() => make(key, options), [key, JSON.stringify(options)]));

Object.assign(window, {
  tokenrip: {
    surface: { info: (): SurfaceInfo => JSON.parse(info) },
    tables,
    artifacts,
    store: { table: tableStore, artifact: artifactStore },
    useStore,
    useTable: hookFor(tableStore),
    useArtifact: hookFor(artifactStore),
  },
});
