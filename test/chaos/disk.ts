import { spawnSync } from "node:child_process";
import { createWriteStream, readdirSync, rmSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { scratch } from "../support/scratch.ts";

const MIB = 1024 * 1024;
const ROOMY = 8192 * MIB;

/** Moves every later scratch directory to a file system of their own, which can be filled. Mounting one takes root. */
export function fillableDisk() {
  const path = scratch();
  const mount = (...options) => spawnSync("mount", [...options, path]).status === 0;
  if (!mount("-t", "tmpfs", "-o", `size=${ROOMY}`, "tmpfs")) return undefined;
  process.prependListener("exit", () => spawnSync("umount", ["--lazy", path]));
  process.env.TMPDIR = path;
  const ballast = join(path, "ballast");
  return {
    async fill() {
      const { blocks, bfree, bsize } = statfsSync(path);
      mount("-o", `remount,size=${(blocks - bfree) * bsize + 32 * MIB}`);
      const zeros = function* () {
        for (;;) yield Buffer.alloc(MIB);
      };
      await pipeline(zeros, createWriteStream(ballast)).catch((error) => {
        if (error.code !== "ENOSPC") throw error;
      });
    },
    free() {
      mount("-o", `remount,size=${ROOMY}`);
      rmSync(ballast);
    },
    /** It is made of memory, which a store that is done with must give back. */
    wipe() {
      for (const name of readdirSync(path)) rmSync(join(path, name), { recursive: true, force: true });
    },
  };
}
