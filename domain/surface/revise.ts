import { type Content, contentOf } from "../artifact/content.ts";
import type { NewEvent } from "../event.ts";
import type { Guard } from "../guard.ts";
import type { Mint } from "../mint.ts";
import type { Bindings } from "./binding.ts";
import { SurfaceCreated, SurfaceDefaultSet, SurfaceRevised } from "./events.ts";
import type { Surface, SurfaceRevision } from "./state.ts";

export interface Page {
  title: string;
  description: string | null;
  bindings: Bindings;
  content: Content;
}

export function revise({ id, revision }: Pick<Surface, "id" | "revision">, page: Page, mint: Mint) {
  const revisionId = mint.id();
  return {
    revisionId,
    events: [SurfaceRevised.of({ surfaceId: id, revisionId, revision: revision + 1, ...page })],
  };
}

export function createSurface(home: Pick<Surface, "ownerId" | "mountId">, page: Page, mint: Mint) {
  const surfaceId = mint.randomId();
  const { revisionId, events } = revise({ id: surfaceId, revision: 0 }, page, mint);
  return { surfaceId, revisionId, events: [SurfaceCreated.of({ surfaceId, ...home }), ...events] };
}

export function pageIn(revision: SurfaceRevision): Page {
  const { title, description, bindings } = revision;
  return { title, description, bindings, content: contentOf(revision) };
}

/** `siblings` are its owner's surfaces on the same mount. */
export const makeDefault = ({ id }: Surface, siblings: Surface[]): NewEvent[] =>
  siblings
    .filter((each) => each.isDefault !== (each.id === id))
    .map((each) => SurfaceDefaultSet.of({ surfaceId: each.id, isDefault: each.id === id }));

export const isOnMount: Guard<Surface> = {
  code: "SURFACE_NOT_ON_MOUNT",
  holds: "The surface is on a mount.",
  blocks: ({ mountId }) => mountId === null && "The surface is not on a mount.",
};
