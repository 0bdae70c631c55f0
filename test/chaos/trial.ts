import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { eventually } from "../support/scratch.ts";
import { problemsWith } from "./check.ts";
import { RECOVERY_MS, startClients } from "./clients.ts";
import { startCluster } from "./cluster.ts";
import { FULL_DISK, faultsOf } from "./faults.ts";

/** Each round has every fault once, in an order of its own. Victims take turns, so that none is spared. */
function planOf(faults, { seed, rounds, longestMs }) {
  const orders = fc.sample(fc.shuffledSubarray(faults, { minLength: faults.length }), {
    seed,
    numRuns: rounds,
  });
  const chance = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 2 * rounds * faults.length });
  return orders.flatMap((order, round) =>
    order.map(([name, fault]) => {
      const inTurn = (choices) => choices[(seed + round) % choices.length];
      const manner = { inTurn, ms: 200 + (chance.pop() % longestMs), heads: chance.pop() % 2 === 0 };
      return { name, strike: () => fault(manner) };
    }),
  );
}

const isHealthy = (url) =>
  fetch(`${url}/v0/health`, { signal: AbortSignal.timeout(10_000) })
    .then((response) => response.json())
    .then(
      ({ ok }) => ok,
      () => false,
    );

/**
 * Runs clients on a new cluster, through at least `faults` faults or else so many `rounds` of them, spread over at
 * least `writes` writes. The seed fixes the faults' order, victims and lengths; timing is the machine's.
 */
export async function trial({ store, writes, clients, disk, faults, tell = () => {}, ...planning }) {
  const cluster = await startCluster(store);
  const { nodes } = cluster;
  const urls = nodes.map(({ url }) => url);
  const kinds = faultsOf(cluster, disk);
  const plan = planOf(kinds, { ...planning, rounds: planning.rounds ?? Math.ceil(faults / kinds.length) });
  const { ledger, stop, abandon } = await startClients(urls, clients);
  const { positions, problems } = ledger;
  const made = {};
  const step = Math.ceil(writes / (plan.length + 1));

  async function goOn(what) {
    for (const url of urls)
      await eventually(() => isHealthy(url), `a node to recover from "${what}"`, RECOVERY_MS);
    for (const target = positions.size + step; positions.size < target; await sleep(20)) {
      const { size } = positions;
      await eventually(() => positions.size > size, `writes to go on after "${what}"`, RECOVERY_MS);
    }
    for (const node of nodes) {
      // The embedded store ends its server when it cannot write its WAL.
      if (node.crashes > 0 && !(store === "embedded" && what === FULL_DISK))
        problems.push(`A node ended by itself after "${what}"`);
      node.crashes = 0;
    }
    tell(`${what}; ${positions.size} writes, ${ledger.retries} retries, ${problems.length} problems`);
  }

  const outcome = (found) => ({ store, faults: made, writes: positions.size, problems: found });
  try {
    await goOn("the start");
    for (const { name, strike } of plan) {
      await strike();
      made[name] = (made[name] ?? 0) + 1;
      await goOn(name);
    }
    await stop();
    return outcome(await problemsWith({ url: nodes[0].process.url, env: cluster.env }, ledger));
  } catch (error) {
    return outcome([`The trial broke off: ${error.message}`, ...problems]);
  } finally {
    abandon();
    await cluster.close();
  }
}
