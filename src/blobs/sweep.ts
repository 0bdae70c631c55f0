import type { Chore } from "../../commands/chore.ts";
import { isHeld } from "../vault/eraser.ts";

const HOUR_MS = 3_600_000;

/** How long an interrupted upload can be resumed. No write that is still under way is anywhere near as old. */
const GRACE_MS = 24 * HOUR_MS;

/**
 * Removes abandoned uploads, and blobs whose write died before its commit. It considers no blob that was ever
 * settled, so a server that is pointed at the wrong database destroys nothing.
 */
export const sweepBlobs: Chore = {
  name: "blobs.sweep",
  wokenBy: [],
  async run({ blobs, world, now }) {
    const longAgo = new Date(Date.parse(now) - GRACE_MS);
    for (const name of await blobs.staging.untouchedSince(longAgo)) await blobs.staging.remove(name);
    for (const id of await blobs.unsettledSince(longAgo)) {
      await ((await isHeld(world, id)) ? blobs.settle(id) : blobs.remove(id));
    }
    return new Date(Date.parse(now) + HOUR_MS).toISOString();
  },
};
