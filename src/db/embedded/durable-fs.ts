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

/**
 * PGlite's own file system takes every fsync as done without doing it. This one does it. `stop` is called when one
 * fails, and when Postgres panics, as it does on failing to write its WAL: PGlite would swallow that and go on.
 */
export class DurableFs extends NodeFS {
  syncs = 0;

  constructor(
    directory: string,
    private readonly stop: (why: string) => never,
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
          this.stop(`could not sync to disk: ${error}`);
        }
        this.syncs += 1;
        return 0;
      };
    };
    const preRun = [...(emscriptenOpts.preRun ?? []), patch];
    const onAbort = () => this.stop("could not go on. Is its disk full?");
    return { emscriptenOpts: { ...emscriptenOpts, preRun, onAbort } };
  }
}
