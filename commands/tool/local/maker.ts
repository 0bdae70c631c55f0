import type { NewVersion } from "../../../domain/artifact/publish.ts";
import type { JsonObject } from "../../../domain/schema.ts";
import type { Scope } from "../../../readmodels/scope.ts";

export interface Made {
  result: JsonObject;
  /** The part of the answer that is kept nowhere, so that it cannot outlive what it was taken from. */
  quoted?: JsonObject;
  /** What is offered to the workflow table. */
  cells: JsonObject;
  /** Becomes a private artifact of the mount. */
  file?: { title: string; held: NewVersion };
}

/** A tool that works inside the server. It is no effect, so doing it again is harmless. */
export type Maker = (args: JsonObject, scope: Scope) => Promise<Made>;
