import { Sql } from "sql-template-tag";

/** An index that no projection declares. It changes no answer, so it may be built and dropped at any time. */
export interface WantedIndex {
  table: string;
  /** What follows `create index on <table>`. Its values are text. */
  definition: Sql;
}

/**
 * A statement whose shape a caller chose. It is planned for its values each time, and never prepared. The
 * indexes that would have served it are built once they have been wanted repeatedly.
 */
export class AdHoc extends Sql {
  constructor(
    { strings, values }: Sql,
    readonly wants: WantedIndex[] = [],
  ) {
    super(strings, values);
  }
}
