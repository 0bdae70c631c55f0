import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { newAccount } from "../../test/support/api.ts";
import { copyInto } from "../peers/copy.ts";
import { compare, percentile, timed } from "../support/compare.ts";
import { Connection, type Request } from "../support/connection.ts";
import { anyMessage, openThreads, post } from "../support/fill.ts";
import { leads, leadsCsv } from "../support/leads.ts";
import type { Report } from "../support/report.ts";
import type { Section } from "../support/section.ts";
import { type Riplog, type StoreKind, startRiplog } from "../support/servers.ts";

const LONGEST_WAIT_MS = 250;

export const section: Section = {
  summary: "importing CSV, and pages of a large table",
  async run({ quick, stores, report }) {
    for (const kind of stores) {
      await importing(kind, quick ? 30_000 : 100_000, quick ? 1 : 3, report);
      await paging(kind, quick ? 50_000 : 1_000_000, quick ? 11 : 51, report);
    }
  },
};

async function answerTo(connection: Connection, request: Request) {
  const { status, body } = await connection.send(request);
  assert.equal(status, 200, `${body}`);
  return JSON.parse(`${body}`).data;
}

/** `fetch`, since an import of a million rows is silent for longer than a `Connection` waits. */
async function importTable({ url }: Riplog, { path, ...request }: Request, rows: number): Promise<string> {
  const headers = { ...request.headers, "content-type": "application/json" };
  const answer = JSON.parse(await (await fetch(url + path, { ...request, headers })).text());
  assert.equal(answer.data?.rowCount, rows, answer.message);
  return answer.data.id;
}

const importRequest = (apiKey: string, rows: number, fields = {}) =>
  post("/v0/artifacts", apiKey, {
    type: "table",
    title: "Leads",
    from_csv: true,
    headers: true,
    content: leadsCsv(rows),
    ...fields,
  });

const connectTo = ({ url }: Riplog) => new Connection(Number(new URL(url).port));

async function importing(kind: StoreKind, rows: number, rounds: number, report: Report) {
  const server = await startRiplog(kind);
  const threads = await openThreads(server, 10);
  const request = importRequest((await newAccount(() => server.url)).apiKey, rows);
  const other = connectTo(server);
  const waits: number[] = [];

  /** All the while, another client sends a message every 50 ms. */
  async function ours() {
    let importing = true;
    const meanwhile = (async () => {
      for (; importing; await sleep(50))
        waits.push((await timed(() => answerTo(other, anyMessage(threads)))).ms);
    })();
    const took = await timed(() => importTable(server, request, rows));
    importing = false;
    await meanwhile;
    return took;
  }
  const { riplog, copy } = await compare(rounds, { riplog: ours, copy: () => copyInto(kind, leads(rows)) });
  other.close();
  await server.stop();

  report.table(
    [`Importing ${rows.toLocaleString("en")} rows, ${kind}`, "ms"],
    [
      ["Riplog", riplog.ms],
      ["COPY", copy.ms],
      ["Another client's write, median", percentile(waits, 0.5)],
      ["Another client's write, longest", percentile(waits, 1)],
    ],
  );
  report.ratio(`Import against COPY, ${kind}`, riplog.ms / copy.ms, { atMost: 4 });
  const longest = percentile(waits, 1) / LONGEST_WAIT_MS;
  report.ratio(`Longest wait against ${LONGEST_WAIT_MS} ms, ${kind}`, longest, { atMost: 1 });
}

const SMALL_ROWS = 10_000;

/** `:middle` is a row halfway through the table. Only the first three have a goal. */
const PAGES = {
  "default order": "after=:middle",
  "by a unique column": "sort_by=email&after=:middle",
  "one unique value": "filter.email=:email",
  "sorted by a number": "sort_by=revenue&sort_order=desc",
  "one rare text": "filter.company=Company+77",
  "a range of dates, sorted": "filter.seen[gte]=2026-06-01&sort_by=seen",
  "contains, with no match": "filter.company[contains]=nowhere",
};

/** Each size has a store of its own, so that the small table is not read through the large one's indexes. */
async function filled(kind: StoreKind, rows: number) {
  const server = await startRiplog(kind, { RIPLOG_MAX_TEXT_BYTES: `${2 ** 27}` });
  const { apiKey } = await newAccount(() => server.url);
  const schema = [{ name: "email", type: "text", unique: true }];
  const id = await importTable(server, importRequest(apiKey, rows, { schema }), rows);
  const email = `${leads(rows / 2).at(-1)?.email}`;
  const rowsFor = async (connection: Connection, query: string) =>
    (await answerTo(connection, { method: "GET", path: `/v0/artifacts/${id}/rows?${query}` })).rows;
  return {
    server,
    /** A new connection for each query, as it may stand idle while the other store builds an index. */
    async pager(query: string) {
      const connection = connectTo(server);
      const [middle] = await rowsFor(connection, `filter.email=${email}`);
      const spelled = query.replace(":middle", middle.id).replace(":email", email);
      return { time: () => timed(() => rowsFor(connection, spelled)), close: () => connection.close() };
    },
  };
}

async function paging(kind: StoreKind, rows: number, rounds: number, report: Report) {
  const tables = [await filled(kind, SMALL_ROWS), await filled(kind, rows)] as const;
  const lines: [string, number, number, number][] = [];
  for (const [name, query] of Object.entries(PAGES)) {
    const [small, large] = [await tables[0].pager(query), await tables[1].pager(query)];
    const first = await large.time();
    const repeated = await compare(name.startsWith("contains") ? 3 : rounds, {
      small: small.time,
      large: large.time,
    });
    lines.push([name, repeated.small.ms, repeated.large.ms, first.ms]);
    for (const pager of [small, large]) pager.close();
  }
  for (const { server } of tables) await server.stop();

  const sizes = [SMALL_ROWS, rows].map((size) => `${size.toLocaleString("en")} rows, ms`);
  report.table([`A page, ${kind}`, ...sizes, "the first time, ms"], lines);
  for (const [name, small, large] of lines.slice(0, 3)) {
    report.ratio(`Large against small, ${name}, ${kind}`, large / small, { atMost: 2 });
  }
}
