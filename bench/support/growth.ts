import assert from "node:assert/strict";
import { compare } from "./compare.ts";
import type { Figures } from "./load.ts";
import type { Report } from "./report.ts";

interface Growth<Store> {
  /** The kind of store. */
  on: string;
  /** What `sizes` count. */
  of: string;
  sizes: [number, number];
  stores: [Store, Store];
  reads: Record<string, (store: Store) => Promise<Figures>>;
}

/** Times each read on a small store and a large one by turns, and holds the large one to twice the time. */
export async function reportGrowth<Store>(report: Report, { on, of, sizes, stores, reads }: Growth<Store>) {
  const [few, many] = sizes.map((size) => size.toLocaleString("en"));
  const measured: [string, number, number][] = [];
  for (const [name, read] of Object.entries(reads)) {
    const { small, large } = await compare(3, { small: () => read(stores[0]), large: () => read(stores[1]) });
    assert.equal(small.failed + large.failed, 0, "A read failed.");
    measured.push([name, small.p50, large.p50]);
  }
  report.table([`${on}, p50 ms`, `${few} ${of}`, `${many} ${of}`], measured);
  for (const [name, small, large] of measured)
    report.ratio(`${on}, ${name}, ${many} against ${few}`, large / small, { atMost: 2 });
}
