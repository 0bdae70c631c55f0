import { caller } from "../../test/support/api.ts";
import { compare, timed } from "../support/compare.ts";
import { backupMs, type Grown, grown, grownEmbedded, sizesOf } from "../support/grown.ts";
import type { Section } from "../support/section.ts";
import { startRiplog, stopServers } from "../support/servers.ts";

/** From the start of the process until an inbox has been read. */
const restarting = (store: Grown) => () =>
  timed(async () => {
    const { url } = await startRiplog(store.env);
    await caller(() => url, store.owner.apiKey).ok("inbox", {});
  }).finally(stopServers);

export const section: Section = {
  summary: "a restart, a backup and a restore, as the log grows",
  async run({ quick, stores, report }) {
    const [few, many] = sizesOf(quick);
    const sizes = [few, many].map((size) => `${size.toLocaleString("en")} commits`);
    for (const kind of stores) {
      const { small, large } = await compare(5, {
        small: restarting(await grown(kind, few)),
        large: restarting(await grown(kind, many)),
      });
      report.table([`${kind}, ms`, ...sizes], [["restart", small.ms, large.ms]]);
      report.ratio(`${kind}, a restart at ${sizes[1]}`, large.ms / small.ms, { atMost: 1.5 });
    }
    const rows = [["backup of Postgres", (await backupMs(few)) / 1000, (await backupMs(many)) / 1000]];
    if (stores.includes("embedded"))
      rows.push([
        "restore into the embedded store",
        (await grownEmbedded(few)).ms / 1000,
        (await grownEmbedded(many)).ms / 1000,
      ]);
    report.table(["Seconds", ...sizes], rows);
  },
};
