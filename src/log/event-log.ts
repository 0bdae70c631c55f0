import type { Sql } from "sql-template-tag";
import type { Transactor } from "../db/database.ts";
import type { Step } from "../db/steps.ts";
import type { Link } from "./chain.ts";
import type { Tip } from "./head.ts";

/** A batch of commits, with the SQL that goes with them. */
export interface Append {
  /** The tip that the batch was decided on. */
  after: Tip;
  links: Link[];
  /** Stores their content, which must be durable no later than they are. */
  vault: Sql;
  /** Moves the head, copies the commits into SQL and projects them. */
  steps: Step[];
}

/** Where the truth is kept. */
export interface EventLog {
  /**
   * Makes a batch durable and projected, running its steps on `db`. If the steps fail, nothing enters the log.
   * Throws `HeadMoved` when the log is no longer at `after`, and the refusal `OUTCOME_UNKNOWN` when it
   * cannot tell whether the batch went in.
   */
  append(db: Transactor, batch: Append): Promise<void>;
  /**
   * The commits that follow `after`, in pages of whole commits. Throws the refusal `STORE_MISMATCH` when the
   * log does not hold `after` itself: it is shorter, or it is another log.
   */
  read(after: Tip): AsyncIterable<Link[]>;
  close(): Promise<void>;
}
