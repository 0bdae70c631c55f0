import { type UseQueryOptions, useQueries, useQuery } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Column } from "../../../domain/table/column.ts";
import type { Input, Output } from "../api/call.ts";
import { Button } from "../ui/button.tsx";
import { count } from "../ui/format.ts";
import { Loaded } from "../ui/loaded.tsx";
import { EditableCell, textOf } from "./cell.tsx";
import { type Filter, Filters } from "./filters.tsx";
import { Grid, type Order } from "./grid.tsx";
import { PAGE, usePagesInView } from "./in-view.ts";

type Page = Output<"table.rows">;

export type Row = Page["rows"][number];

export type RowQuery = Omit<Input<"table.rows">, "artifact" | "at">;

export interface RowsProps {
  label: string;
  columns: Column[];
  /** The options of the read that answers a page: `reading("table.rows", { artifact, ...query })`. */
  read(query: RowQuery): Pick<UseQueryOptions<Page>, "queryKey" | "queryFn">;
  /** Without it, no cell can be edited. */
  save?(row: Row, data: Record<string, unknown>): Promise<unknown>;
  /** Without it, no row can be deleted. */
  onDelete?(row: Row): void;
  /** What stands at the end of the bar above the rows. */
  actions?: ReactNode;
}

/** Rows that the server filters and sorts, and that are read as they scroll into view. */
export function Rows({ actions, ...props }: RowsProps) {
  const { columns, read } = props;
  const [filter, setFilter] = useState<Filter>({});
  const [order, setOrder] = useState<Order>();
  const total = useQuery(read({ filter, limit: 1, include_total: true })).data?.total;
  return (
    <>
      <div className="actions">
        <Filters columns={columns} filter={filter} onFilter={setFilter} />
        {actions}
        <small role="status">{total !== undefined && count(total, "row")}</small>
      </div>
      <Window key={JSON.stringify(filter)} {...props} {...{ filter, order, total }} onOrder={setOrder} />
    </>
  );
}

interface WindowProps extends RowsProps {
  filter: Filter;
  total?: number;
  order?: Order;
  onOrder(order?: Order): void;
}

/** Only the pages in view are read, and kept up to date. */
function Window({ label, columns, read, save, onDelete, filter, total, order, onOrder }: WindowProps) {
  const { pages: inView, onRange, toTop } = usePagesInView(total);
  const sorting =
    order &&
    ({ sort_by: columns[order.column]?.name, sort_order: order.descending ? "desc" : "asc" } as const);
  const pages = useQueries({
    queries: inView.map(({ offset, enabled }) => ({
      ...read({ ...sorting, filter, offset, limit: PAGE }),
      enabled,
    })),
  });
  const start = inView[0]?.offset ?? 0;
  const rowAt = (index: number) => pages[Math.floor((index - start) / PAGE)]?.data?.rows[index % PAGE];
  function deleteButton(index: number) {
    const row = rowAt(index);
    return (
      row && (
        <Button label="Delete the row" icon={Trash2} tone="quiet" compact onClick={() => onDelete?.(row)} />
      )
    );
  }
  const failed = pages.find(({ error }) => error);
  return (
    <>
      {failed && <Loaded from={failed}>{() => null}</Loaded>}
      <Grid
        label={label}
        columns={columns.map(({ name }) => name)}
        length={total ?? pages[0]?.data?.rows.length ?? 0}
        {...{ order, onRange }}
        onOrder={(next) => {
          toTop();
          onOrder(next);
        }}
        action={onDelete && deleteButton}
        cell={(index, place) => {
          const row = rowAt(index);
          const column = columns[place];
          if (!row || !column) return <span className="awaited" />;
          const value = Object.hasOwn(row.data, column.name) ? row.data[column.name] : null;
          if (!save) return <span title={textOf(value)}>{textOf(value)}</span>;
          return (
            <EditableCell
              key={row.id}
              column={column}
              value={value}
              save={(next) => save(row, { [column.name]: next })}
            />
          );
        }}
      />
    </>
  );
}
