import type { MemoryScope } from "../agent/manifest.ts";
import { entity } from "../entity.ts";
import { type MEMORY_KINDS, MemoryMade, MemoryRemoved } from "./events.ts";

/**
 * Ties what a manifest declares to the artifact that holds it in one partition. Nothing else does, so an
 * artifact that merely has the right alias is never taken for memory.
 */
export interface Memory {
  id: string;
  partition: string;
  kind: (typeof MEMORY_KINDS)[number];
  slug: string;
  scope: MemoryScope;
  /** The agent or mount, as `kind:id`, that it goes with. */
  attachedTo: string;
  artifactId: string;
}

export const memoryId = ({ partition, kind, slug }: Pick<Memory, "partition" | "kind" | "slug">) =>
  `${partition}/${kind}/${slug}`;

export const Memory = entity<Memory>("memory", {
  evolve: (on) => [
    on.create(MemoryMade, memoryId, (memory) => memory),
    on.change(MemoryRemoved, "memoryId", () => null),
  ],
});
