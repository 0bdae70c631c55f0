import type { Sql } from "sql-template-tag";
import type { Rows } from "../../projections/projection.ts";
import type { Table } from "../../readmodels/table.ts";
import type { Step } from "../db/steps.ts";
import { type AnyRow, type RowAction, rowStatement } from "./statements.ts";

interface Pending {
  action: RowAction;
  row: AnyRow;
}

const ACTIONS: RowAction[] = ["insert", "put", "remove"];

/** Folds a batch's changes to each row into one, so that a batch costs a few statements however long it is. */
export class Changes implements Rows {
  /** The tables that a projection has run a statement of its own on. */
  readonly searched = new Set<Table>();
  readonly #steps: Step[] = [];
  #pending = new Map<Table, Map<unknown, Pending>>();

  insert<Row>(table: Table<Row>, row: Row): void {
    this.#add(table as Table, "insert", row as AnyRow);
  }

  put<Row>(table: Table<Row>, row: Row): void {
    this.#add(table as Table, "put", row as AnyRow);
  }

  remove<Row>(table: Table<Row>, key: Partial<Row>): void {
    this.#add(table as Table, "remove", key);
  }

  run<Row>(table: Table<Row>, statement: Sql): void {
    this.#endStep();
    this.#steps.push([statement]);
    this.searched.add(table as Table);
  }

  /** In the last step, each table's rows are cut into so many statements, one after the other. */
  steps(shares?: number): Step[] {
    this.#endStep(shares);
    return this.#steps;
  }

  #add(table: Table, action: RowAction, row: AnyRow): void {
    const key =
      table.key.length === 1 ? row[table.key[0] as string] : table.key.map((field) => row[field]).join("\0");
    const rows = this.#pending.get(table) ?? new Map<unknown, Pending>();
    this.#pending.set(table, rows);
    const earlier = rows.get(key);
    if (!earlier || action === "remove") {
      rows.set(key, { action, row });
    } else if (earlier.action === "remove") {
      // One statement cannot both delete a row and add it again.
      this.#endStep();
      this.#add(table, action, row);
    } else {
      earlier.row = merged(table, earlier.row, row);
    }
  }

  #endStep(shares = 1): void {
    const step: Sql[] = [];
    // Tables go in a fixed order, so that batches of the same shape share a prepared statement.
    for (const [table, pending] of [...this.#pending].sort(([a], [b]) => (a.name < b.name ? -1 : 1))) {
      const rows: Record<RowAction, AnyRow[]> = { insert: [], put: [], remove: [] };
      for (const { action, row } of pending.values()) rows[action].push(row);
      for (const action of ACTIONS) {
        const share = Math.ceil(rows[action].length / shares);
        while (rows[action].length > 0) step.push(rowStatement(table, action, rows[action].splice(0, share)));
      }
    }
    if (step.length > 0) this.#steps.push(step);
    this.#pending = new Map();
  }
}

/** Does in memory what the table's `on conflict` clause does in SQL. */
function merged({ merge }: Table, old: AnyRow, given: AnyRow): AnyRow {
  if (!merge) return given;
  const row = { ...given };
  for (const field in merge) {
    row[field] =
      merge[field] === "sum" ? Number(old[field]) + Number(given[field]) : (given[field] ?? old[field]);
  }
  return row;
}
