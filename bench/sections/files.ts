import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { user } from "../../test/support/rip.ts";
import type { Section } from "../support/section.ts";
import { startRiplog } from "../support/servers.ts";

const MIB = 1024 * 1024;
const ALLOWED_GROWTH_MB = 100;

/** Makes `rip` say, as it exits, the most memory that it held. */
const REPORT_PEAK = "process.on('exit', () => console.error(process.resourceUsage().maxRSS));";

export const section: Section = {
  summary: "the memory that a large upload and download take",
  async run({ quick, report }) {
    const mebibytes = quick ? 256 : 1024;
    const server = await startRiplog("postgres");
    const me = user(server);
    const at = (name: string) => join(me.home, name);
    await me.ok("account create --alias archivist");
    writeFileSync(at("peak.cjs"), REPORT_PEAK);
    writeFileSync(at("small.bin"), randomBytes(1024));
    const noise = randomBytes(MIB);
    for (let written = 0; written < mebibytes; written++) appendFileSync(at("large.bin"), noise);

    const serverMb = (figure: string) =>
      Number(readFileSync(`/proc/${server.pid}/status`, "utf8").match(`${figure}:\\s+(\\d+)`)?.[1]) / 1000;
    async function measure(command: string) {
      // Resets the kernel's record of the server's peak.
      writeFileSync(`/proc/${server.pid}/clear_refs`, "5");
      const [held, start] = [serverMb("VmRSS"), performance.now()];
      const { envelope, stderr } = await me.rip(command, {
        env: { NODE_OPTIONS: `--require ${at("peak.cjs")}` },
      });
      assert.ok(envelope.ok, envelope.message);
      const seconds = (performance.now() - start) / 1000;
      return { seconds, serverGrowth: serverMb("VmHWM") - held, cliPeak: Number(stderr) / 1000 };
    }

    const baseline = await measure("artifact upload small.bin");
    const upload = await measure("artifact upload large.bin --alias large");
    rmSync(at("large.bin"));
    const download = await measure("artifact download large");
    const rows = Object.entries({ upload, download }).map(
      ([name, { seconds, serverGrowth, cliPeak }]) =>
        [name, seconds, serverGrowth, cliPeak - baseline.cliPeak] as const,
    );
    report.table(
      [`${mebibytes} MiB`, "seconds", "server grew MB", "CLI grew MB"],
      rows.map((row) => [...row]),
    );
    const worst = Math.max(...rows.flatMap(([, , ...growths]) => growths));
    report.ratio(`The largest growth against ${ALLOWED_GROWTH_MB} MB`, worst / ALLOWED_GROWTH_MB, {
      atMost: 1,
    });
  },
};
