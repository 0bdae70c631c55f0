// Times every operation through every door, on the store that it is sent. The scenes keep what they have set up,
// so each store has a process of its own.
import { once } from "node:events";
import { catalog, type Operation } from "../../src/catalog.ts";

import { percentile } from "../support/compare.ts";
import type { Grown } from "../support/grown.ts";
import { startRiplog } from "../support/servers.ts";
import { type DoorName, doorsOf } from "./doors.ts";
import type { Scene } from "./own-scenes.ts";
import { SETTINGS, stageOn } from "./scenes.ts";

/** Milliseconds, by door and operation. One that a door lacks, or that refused its scene, is left out. */
export type Times = Record<DoorName, Record<string, number>>;

/** The first call of each is slow, and a median leaves it out. A process is always a first call. */
const CALLS = { HTTP: { read: 41, write: 3 }, MCP: { read: 5, write: 3 }, CLI: { read: 1, write: 1 } };

const STREAMS = ["watch", "operator.watch"];

/** A stream has no end to time. Maintenance has sections of its own. */
const timed = catalog.filter(
  ({ name, kind, routes }) => routes.length > 0 && kind !== "maintenance" && !STREAMS.includes(name),
);

const [store]: Grown[] = await once(process, "message");
if (!store) throw new Error("No store was sent.");
const server = await startRiplog(store.env, SETTINGS);
const sceneOf = await stageOn(server, store);
/** An operation whose scene cannot be set is reported as not timed. */
const stage = (operation: Operation) =>
  sceneOf(operation).catch(({ message }) => void console.error(`${operation.name}: ${message}`));
const doors = doorsOf(server);
const times: Times = { HTTP: {}, MCP: {}, CLI: {}, offline: {} };

async function time(
  door: DoorName,
  { name }: Operation,
  calls: number,
  scene: () => Promise<Scene | undefined>,
) {
  const taken: number[] = [];
  while (taken.length < calls) {
    const given = await scene();
    const start = performance.now();
    if (!given || !(await doors[door](name, given))) return;
    taken.push(performance.now() - start);
  }
  times[door][name] = percentile(taken, 0.5);
}

for (const operation of timed.filter(({ kind }) => kind === "write")) {
  for (const door of ["HTTP", "MCP", "CLI"] as const)
    await time(door, operation, CALLS[door].write, () => stage(operation));
}
const reads = new Map<Operation, Scene | undefined>();
for (const operation of timed.filter(({ kind }) => kind === "read")) {
  const scene = await stage(operation);
  reads.set(operation, scene);
  for (const door of ["HTTP", "MCP", "CLI"] as const)
    await time(door, operation, CALLS[door].read, async () => scene);
}
await server.stop();
for (const [operation, scene] of reads) await time("offline", operation, 1, async () => scene);
process.send?.({ times, all: timed.map(({ name }) => name) }, () => process.exit());
