import type { Outcome } from "../../../domain/effect/outcome.ts";
import type { JsonObject } from "../../../domain/schema.ts";
import type { Egress } from "../../egress.ts";

export type Delivery = Outcome<JsonObject>;

/** The way out that one call is given. */
export interface Line {
  egress: Egress;
  timeoutMs: number;
  now: string;
}

export interface Call {
  args: JsonObject;
  credential: object;
  /** Where the mount receives mail, if it does. */
  address?: string;
}

/** A tool that reaches outside. It refuses a bad call, and otherwise says what it would send, and how. */
export type Sender = (call: Call) => {
  /** What is offered to the workflow table. */
  cells: JsonObject;
  /** Called at most once. */
  send(line: Line): Promise<Delivery>;
};
