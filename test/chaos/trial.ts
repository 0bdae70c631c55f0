import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { caller } from "../support/api.ts";
import { eventually } from "../support/scratch.ts";
import { problemsWith } from "./check.ts";
import { startClients } from "./clients.ts";
import { startCluster } from "./cluster.ts";
import { faultsOf } from "./faults.ts";

const RECOVERY_MS = 120_000;

/**
 * Runs clients on a new cluster, through `rounds` of every fault that it can have, spread over at least `writes`
 * writes. The seed fixes the order of the faults, their victims and their lengths; timing is the machine's.
 */
export async function trial({
  store,
  seed,
  rounds,
  writes,
  clients,
  disk,
  longestMs = 1500,
  tell = () => {},
}) {
  const cluster = await startCluster(store);
  const urls = cluster.nodes.map(({ url }) => url);
  const faults = faultsOf(cluster, disk);
  const plan = fc
    .sample(fc.shuffledSubarray(faults, { minLength: faults.length }), { seed, numRuns: rounds })
    .flat();
  const chance = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 4 * plan.length });
  const pick = (choices) => choices[chance.pop() % choices.length];
  const healthy = (url) =>
    caller(() => url)
      .call("health")
      .then(
        ({ ok }) => ok,
        () => false,
      );

  const { ledger, stop, abandon } = await startClients(urls, clients);
  const made = {};
  const step = Math.ceil(writes / (plan.length + 1));
  async function goOn(what) {
    for (const url of urls)
      await eventually(() => healthy(url), `a node to recover from "${what}"`, RECOVERY_MS);
    const target = ledger.positions.size + step;
    while (ledger.positions.size < target) {
      const { size } = ledger.positions;
      await eventually(() => ledger.positions.size > size, `writes to go on after "${what}"`, RECOVERY_MS);
      await sleep(20);
    }
  }

  try {
    await goOn("the start");
    for (const [name, fault] of plan) {
      tell(`${new Date().toISOString()} ${store}: ${ledger.positions.size} writes, ${name}`);
      await fault(pick, 200 + (chance.pop() % longestMs));
      made[name] = (made[name] ?? 0) + 1;
      await goOn(name);
    }
    await stop();
    const problems = await problemsWith({ url: cluster.nodes[0].process.url, env: cluster.env }, ledger);
    return { store, faults: made, writes: ledger.positions.size, problems };
  } finally {
    abandon();
    await cluster.close();
  }
}
