import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { operationNamed } from "../../src/catalog.ts";
import type { DoorName } from "../operations/doors.ts";
import type { Times } from "../operations/time-all.ts";
import { percentile } from "../support/compare.ts";
import { copyOf, type Grown, grown, sizesOf } from "../support/grown.ts";
import type { Report } from "../support/report.ts";
import type { Section } from "../support/section.ts";

const SHOWN = 12;

async function timesOn(store: Grown): Promise<{ times: Times; all: string[] }> {
  const child = fork(new URL("../operations/time-all.ts", import.meta.url));
  child.send(await copyOf(store));
  const [answer] = await Promise.race([once(child, "message"), once(child, "exit")]);
  assert.ok(answer?.times, "The operations were not timed.");
  return answer;
}

type Row = [name: string, small: number, large: number, growth: number];

const rowsOf = (small: Record<string, number>, large: Record<string, number>) =>
  Object.entries(large).flatMap(([name, ms]): Row[] =>
    small[name] ? [[name, small[name], ms, ms / small[name]]] : [],
  );

const worstBy = (column: 2 | 3, rows: Row[]) => rows.toSorted((a, b) => b[column] - a[column]);

function reportDoors(report: Report, kind: string, sizes: string[], small: Times, large: Times) {
  const doors = (Object.keys(large) as DoorName[]).map((door) => ({
    door,
    rows: rowsOf(small[door], large[door]),
  }));
  const share = (rows: Row[], column: 1 | 2, of: number) =>
    percentile(
      rows.map((row) => row[column]),
      of,
    );
  report.table(
    [`${kind}, ms`, "operations", ...sizes.flatMap((size) => [`median at ${size}`, `p95 at ${size}`])],
    doors.map(({ door, rows }) => [
      door,
      rows.length,
      ...([1, 2] as const).flatMap((column) => [share(rows, column, 0.5), share(rows, column, 0.95)]),
    ]),
  );
  for (const { door, rows } of doors)
    report.table([`Slowest, ${door}`, ...sizes, "growth"], worstBy(2, rows).slice(0, SHOWN));
}

export const section: Section = {
  summary: "every operation through every door, on a small store and a large one",
  async run({ quick, stores, report }) {
    const [few, many] = sizesOf(quick);
    const sizes = [few, many].map((size) => size.toLocaleString("en"));
    for (const kind of stores) {
      const { times: small } = await timesOn(await grown(kind, few));
      const { times: large, all } = await timesOn(await grown(kind, many));
      reportDoors(report, kind, sizes, small, large);
      const byGrowth = worstBy(3, rowsOf(small.HTTP, large.HTTP));
      report.table(["Most grown, HTTP", ...sizes, "growth"], byGrowth.slice(0, 2 * SHOWN));
      const [name, , , growth = Number.NaN] =
        byGrowth.find(([each]) => "limit" in operationNamed(each).input.properties) ?? [];
      report.ratio(`${kind}, the paged read that grew most, ${name}`, growth, { atMost: 2 });
      report.note(`Not timed: ${all.filter((each) => !large.HTTP[each]).join(", ") || "none"}.`);
    }
  },
};
