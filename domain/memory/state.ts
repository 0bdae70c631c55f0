import type { MemoryScope } from "../agent/manifest.ts";
import { entity } from "../entity.ts";
import { MemoryMade } from "./events.ts";

/** Ties a memory table that a manifest declares to the artifact that holds it in one partition. */
export interface Memory {
  id: string;
  partition: string;
  slug: string;
  scope: MemoryScope;
  artifactId: string;
}

export const memoryId = ({ partition, slug }: Pick<Memory, "partition" | "slug">) => `${partition}/${slug}`;

export const Memory = entity<Memory>("memory", {
  evolve: (on) => [on.create(MemoryMade, memoryId, (memory) => memory)],
});
