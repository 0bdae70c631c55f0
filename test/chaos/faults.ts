import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../support/scratch.ts";

const restart = async (service, ms) => {
  await service.stop();
  await sleep(ms);
  await service.start();
};

export const FULL_DISK = "fill the disk";

/** The faults that a cluster can have, by name. Each chooses its victim `inTurn`, and lasts for `ms`. */
export function faultsOf({ nodes, wires, postgres, nats, eventStore }, disk) {
  /** The append is made, and no node lives to hear of it or to store it in Postgres. */
  async function killingTheWriter() {
    await Promise.all(nodes.map((node) => node.process.stop("SIGKILL")));
    return "mute";
  }
  const faults = {
    "kill -9 a node": ({ inTurn }) => inTurn(nodes).process.stop("SIGKILL"),
    "cut connections": ({ inTurn }) => inTurn(wires).cut(),
    async "stall connections"({ inTurn, ms, heads }) {
      const wire = inTurn(wires);
      wire.stall(true);
      await sleep(ms);
      if (heads) wire.cut();
      wire.stall(false);
    },
    "crash Postgres": postgres && (({ ms }) => restart(postgres, ms)),
    "restart NATS": nats && (({ ms }) => restart(nats, ms)),
    "lose the event store's replies":
      eventStore &&
      (async ({ inTurn }) => {
        const lost = eventStore.faults.append;
        lost.push(...inTurn([["lose reply"], ["mute"], [killingTheWriter], Array(4).fill("lose reply")]));
        await eventually(() => lost.length === 0, "an append");
      }),
    [FULL_DISK]:
      disk &&
      (async ({ ms }) => {
        await disk.fill();
        await sleep(ms);
        disk.free();
        // Postgres gives up when it cannot write its WAL, and a service manager would start it again.
        if (postgres) await restart(postgres, 0);
      }),
  };
  return Object.entries(faults).filter(([, fault]) => fault);
}
