// npm run chaos -- [--seed N] [--faults N | --rounds N] [--writes N] [--store embedded|postgres|eventstore]
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { STORES } from "./cluster.ts";
import { fillableDisk } from "./disk.ts";
import { trial } from "./trial.ts";

/** Past the deadline of a call to the event store, and that of a connection to NATS. */
const LONGEST_FAULT_MS = 3500;

const { store: stores, ...given } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    faults: { type: "string", default: "200" },
    rounds: { type: "string" },
    writes: { type: "string", default: "1000000" },
    store: { type: "string", multiple: true, default: STORES },
  },
}).values;
for (const store of stores) assert.ok(STORES.includes(store), `--store must be one of ${STORES.join(", ")}.`);
for (const [name, text] of Object.entries(given))
  assert.ok(/^[1-9]\d*$/.test(text), `--${name} must be a whole number above 0.`);

process.on("SIGINT", () => process.exit(1)).on("SIGTERM", () => process.exit(1));
const disk = fillableDisk();
if (!disk) console.log("The disk will not be filled: mounting one takes root.");

const results = [];
for (const store of stores) {
  const tell = (news) => console.error(`${new Date().toISOString()} ${store}: ${news}`);
  const result = await trial({
    store,
    seed: Number(given.seed),
    rounds: given.rounds && Number(given.rounds),
    faults: given.faults / stores.length,
    writes: given.writes / stores.length,
    clients: 128,
    longestMs: LONGEST_FAULT_MS,
    disk,
    tell,
  });
  tell(`checked; ${result.problems.length} problems`);
  for (const problem of result.problems.slice(0, 20)) console.log(`${store}: ${problem}`);
  results.push(result);
  disk?.wipe();
}

const total = (of) => results.flatMap(of).reduce((sum, each) => sum + each, 0);
console.table(Object.fromEntries(results.map(({ store, writes, faults }) => [store, { writes, ...faults }])));
const problems = total(({ problems }) => problems.length);
console.log(
  `${total(({ writes }) => writes)} writes, ${total(({ faults }) => Object.values(faults))} faults, ${problems} problems.`,
);
process.exit(problems > 0 ? 1 : 0);
