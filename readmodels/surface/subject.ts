import { isUuid, Reference } from "../../domain/schema.ts";
import { Surface } from "../../domain/surface/state.ts";
import type { Subject } from "../subject.ts";

export const SurfaceReference = Reference("A surface's id.");

/** Its script acts with the rights of whoever opens it, so it is hidden from all but the account that owns it. */
export const surfaceSubject: Subject<Surface> = {
  kind: "surface",
  async find(reference, { world, caller }) {
    const id = reference.toLowerCase();
    const surface = isUuid(id) ? await world.get(Surface, id) : undefined;
    return surface?.ownerId === caller.accountId ? surface : undefined;
  },
  id: (surface) => surface.id,
};
