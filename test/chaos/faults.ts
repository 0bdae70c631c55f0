import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../support/scratch.ts";

const restart = async (service, ms) => {
  await service.stop();
  await sleep(ms);
  await service.start();
};

/** The faults that a cluster can have, by name. Each is given `pick`, to choose its victim, and how long it lasts. */
export function faultsOf({ nodes, wires, postgres, nats, eventStore }, disk) {
  const faults = {
    "kill -9 a node": (pick) => pick(nodes).process.stop("SIGKILL"),
    "cut connections": (pick) => pick(wires).cut(),
    async "stall connections"(pick, ms) {
      const wire = pick(wires);
      wire.stall(true);
      await sleep(ms);
      if (pick([true, false])) wire.cut();
      wire.stall(false);
    },
    "crash Postgres": postgres && ((_pick, ms) => restart(postgres, ms)),
    "restart NATS": nats && ((_pick, ms) => restart(nats, ms)),
    "lose the event store's replies":
      eventStore &&
      (async (pick) => {
        const lost = eventStore.faults.append;
        lost.push(...pick([["lose reply"], ["mute"], Array(4).fill("lose reply")]));
        await eventually(() => lost.length === 0, "an append");
      }),
    "fill the disk":
      disk &&
      (async (_pick, ms) => {
        await disk.fill();
        await sleep(ms);
        disk.free();
        // Postgres gives up when it cannot write its WAL, and a service manager would start it again.
        if (postgres) await restart(postgres, 0);
      }),
  };
  return Object.entries(faults).filter(([, fault]) => fault);
}
