import type { Logger } from "pino";
import { refuse } from "../domain/errors.ts";
import { operationNamed } from "./catalog.ts";
import { type Answer, type Call, Engine } from "./engine/engine.ts";
import { serverConfig } from "./settings.ts";
import type { HeldDatabase } from "./store/database.ts";
import { storeIn } from "./store/open.ts";
import type { Location } from "./store/store.ts";

/** The store itself, opened without a server. */
export interface DirectStore {
  call(name: string, call: Call): Promise<Answer>;
  close(): Promise<void>;
}

/** It answers under the settings that the store was last served with. */
export async function directStore(
  held: HeldDatabase,
  location: Location,
  logger: Pick<Logger, "error">,
): Promise<DirectStore> {
  const store = await storeIn(held, location, "reader");
  const defaults = serverConfig({}, {}).settings;
  const { served } = store.identity;
  const settings = { ...defaults, ...served, limits: { ...defaults.limits, ...served?.limits } };
  const engine = new Engine(store, { settings, logger });
  // A write to the copy alone would never reach the log itself.
  const onlyCopy = store.identity.logKind === "eventstore" && !location.eventStoreUrl;
  return {
    async call(name, call) {
      const operation = operationNamed(name);
      if (operation.kind !== "write" || !onlyCopy) return engine.call(operation, call);
      return engine.fail(
        operation,
        refuse("STORE_MISMATCH", "Writing to this store needs RIPLOG_EVENTSTORE_URL."),
      );
    },
    close: () => engine.close(),
  };
}
