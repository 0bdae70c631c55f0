// npm run chaos -- [--seed N] [--rounds N] [--writes N] [--store embedded|postgres|eventstore]
import { parseArgs } from "node:util";
import { STORES } from "./cluster.ts";
import { fillableDisk } from "./disk.ts";
import { trial } from "./trial.ts";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "1" },
    rounds: { type: "string", default: "12" },
    writes: { type: "string", default: "1000000" },
    store: { type: "string", multiple: true, default: STORES },
  },
});
process.on("SIGINT", () => process.exit(1)).on("SIGTERM", () => process.exit(1));
const disk = fillableDisk();
if (!disk) console.log("The disk will not be filled: mounting one takes root.");

const results = [];
for (const store of values.store) {
  const [seed, rounds, writes] = [
    Number(values.seed),
    Number(values.rounds),
    values.writes / values.store.length,
  ];
  results.push(await trial({ store, seed, rounds, writes, clients: 128, disk, tell: console.error }));
}

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
console.table(Object.fromEntries(results.map(({ store, writes, faults }) => [store, { writes, ...faults }])));
const problems = results.flatMap(({ store, problems }) => problems.map((each) => `${store}: ${each}`));
const faults = sum(results.flatMap(({ faults }) => Object.values(faults)));
console.log(
  `${sum(results.map(({ writes }) => writes))} writes, ${faults} faults, ${problems.length} problems.`,
);
for (const problem of problems.slice(0, 50)) console.log(problem);
process.exit(problems.length > 0 ? 1 : 0);
