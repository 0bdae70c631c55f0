import Type from "typebox";
import { MemoryScope } from "../agent/manifest.ts";
import { event } from "../event.ts";
import { Uuid } from "../schema.ts";

export const MEMORY_KINDS = ["table", "artifact"] as const;

export const MemoryMade = event("memory.made", {
  structure: {
    partition: Type.String(),
    kind: Type.Enum(MEMORY_KINDS),
    /** A table's slug or a memory artifact's logical alias. */
    slug: Type.String(),
    scope: MemoryScope,
    attachedTo: Type.String(),
    artifactId: Uuid,
  },
});

/** Its artifact goes by an event of its own. */
export const MemoryRemoved = event("memory.removed", { structure: { memoryId: Type.String() } });
