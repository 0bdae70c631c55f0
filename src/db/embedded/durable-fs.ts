import { fsyncSync } from "node:fs";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { syncPath } from "../../store/sync.ts";

/** The part of Emscripten's file system that is patched. PGlite's version is pinned because of this. */
interface Emscripten {
  NODEFS: {
    realPath(node: unknown): string;
    stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
  };
}

/** PGlite's own file system takes every fsync as done without doing it. This one does it. */
export class DurableFs extends NodeFS {
  syncs = 0;

  constructor(
    directory: string,
    private readonly onSyncError: (error: unknown) => never,
  ) {
    super(directory);
  }

  override async init(...parameters: Parameters<NodeFS["init"]>) {
    const { emscriptenOpts } = await super.init(...parameters);
    const patch = (module: unknown) => {
      const { NODEFS } = module as Emscripten;
      NODEFS.stream_ops.fsync = ({ nfd, node }) => {
        try {
          // A directory's stream has no descriptor of its own.
          if (nfd === undefined) syncPath(NODEFS.realPath(node));
          else fsyncSync(nfd);
        } catch (error) {
          this.onSyncError(error);
        }
        this.syncs += 1;
        return 0;
      };
    };
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), patch] } };
  }
}
