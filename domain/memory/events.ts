import Type from "typebox";
import { MemoryScope } from "../agent/manifest.ts";
import { event } from "../event.ts";
import { Uuid } from "../schema.ts";

export const MemoryMade = event("memory.made", {
  structure: { partition: Type.String(), slug: Type.String(), scope: MemoryScope, artifactId: Uuid },
});
