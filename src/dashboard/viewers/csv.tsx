import Papa from "papaparse";
import { useDeferredValue, useMemo, useState } from "react";
import { Grid, type Order } from "../table/grid.tsx";
import { count } from "../ui/format.ts";
import { Empty } from "../ui/loaded.tsx";
import type { Viewed } from "./viewed.ts";

const collator = new Intl.Collator(undefined, { numeric: true });

const compare = (a = "", b = "") => Number(a) - Number(b) || collator.compare(a, b);

/** Every column is drawn, so past this a browser would stall. */
const MOST_COLUMNS = 1000;

/** Its first record is taken for the header, which is as wide as the widest record. */
export default function Csv({ text, title }: Viewed) {
  const { header, records, width } = useMemo(() => {
    const [header = [], ...records] = Papa.parse<string[]>(text, { skipEmptyLines: true }).data;
    const width = records.reduce((most, { length }) => Math.max(most, length), header.length);
    return { header, records, width };
  }, [text]);
  if (width > MOST_COLUMNS)
    return (
      <Empty title="This is too wide to show here">
        It has {count(width, "column")}. Download it to open it.
      </Empty>
    );
  const names = Array.from({ length: width }, (_, column) => header[column] ?? "");
  return <Records title={title} header={names} records={records} />;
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
