import Papa from "papaparse";
import { useDeferredValue, useMemo, useState } from "react";
import { Grid, type Order } from "../table/grid.tsx";
import { count } from "../ui/format.ts";
import type { Viewed } from "./viewed.ts";

const collator = new Intl.Collator(undefined, { numeric: true });

const compare = (a = "", b = "") => Number(a) - Number(b) || collator.compare(a, b);

/** Its first record is taken for the header. */
export default function Csv({ text, title }: Viewed) {
  const [header = [], ...records] = useMemo(
    () => Papa.parse<string[]>(text, { skipEmptyLines: true }).data,
    [text],
  );
  return <Records title={title} header={header} records={records} />;
}

function Records({ title, header, records }: { title: string; header: string[]; records: string[][] }) {
  const [order, setOrder] = useState<Order>();
  const [typed, setTyped] = useState("");
  const sought = useDeferredValue(typed.toLowerCase());
  const shown = useMemo(() => {
    const found = records.filter(
      (cells) => !sought || cells.some((cell) => cell.toLowerCase().includes(sought)),
    );
    if (order) found.sort((a, b) => compare(a[order.column], b[order.column]) * (order.descending ? -1 : 1));
    return found;
  }, [records, sought, order]);
  return (
    <>
      <div className="actions">
        <input
          type="search"
          aria-label="Filter rows"
          placeholder="Filter rows"
          onChange={({ target }) => setTyped(target.value)}
        />
        <small role="status">{count(shown.length, "row")}</small>
      </div>
      <Grid
        label={title}
        columns={header}
        length={shown.length}
        cell={(row, column) => shown[row]?.[column]}
        order={order}
        onOrder={setOrder}
      />
    </>
  );
}
