import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { describeMachine } from "./support/machine.ts";
import { Report } from "./support/report.ts";
import type { Section } from "./support/section.ts";
import { stopServers } from "./support/servers.ts";

const SECTIONS = join(import.meta.dirname, "sections");

const { values, positionals } = parseArgs({
  options: { quick: { type: "boolean", default: false }, store: { type: "string" } },
  allowPositionals: true,
});
const known = readdirSync(SECTIONS).map((file) => basename(file, ".ts"));
const unknown = positionals.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`There is no section ${unknown.join(" or ")}. The sections are ${known.join(", ")}.`);
  process.exit(2);
}

const stores = (["postgres", "embedded"] as const).filter((store) => store === (values.store ?? store));
if (stores.length === 0) {
  console.error("--store is postgres or embedded.");
  process.exit(2);
}

const report = new Report();
report.note(await describeMachine());
if (values.quick) report.note("A quick run: shorter, and on less data.");
for (const name of positionals.length > 0 ? positionals : known) {
  const { section }: { section: Section } = await import(join(SECTIONS, `${name}.ts`));
  report.heading(`${name}: ${section.summary}`);
  await section.run({ quick: values.quick, stores, report }).finally(stopServers);
}
report.conclude();
