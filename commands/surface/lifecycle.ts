import Type from "typebox";
import { Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { SurfaceDeleted, SurfaceStatusSet } from "../../domain/surface/events.ts";
import { isOnMount, makeDefault } from "../../domain/surface/revise.ts";
import { Surface } from "../../domain/surface/state.ts";
import { plural } from "../../domain/text.ts";
import { SurfaceReference, surfaceSubject } from "../../readmodels/surface/subject.ts";
import { urlOf } from "../../readmodels/surface/view.ts";
import { write } from "../operation.ts";

const input = Fields({ surface: SurfaceReference });

function warningsOf({ lastValidation, revisionId }: Surface): string[] {
  if (lastValidation?.revisionId !== revisionId) return ["Its current revision has not been validated."];
  return lastValidation.ok ? [] : [`Its validation found ${plural(lastValidation.errorCount, "error")}.`];
}

export const promote = write({
  name: "surface.promote",
  summary: "Mark a draft surface as published, even one that has errors.",
  routes: ["POST /v0/surfaces/:surface/promote"],
  access: "account",
  input,
  output: Type.Object({
    publicId: Uuid,
    status: Type.Literal("published"),
    url: Type.String(),
    warnings: Type.Array(Type.String()),
  }),
  on: { surface: surfaceSubject },
  decide({ subject: surface }, { settings }) {
    const { id } = surface;
    const status = "published" as const;
    return {
      events: surface.status === status ? [] : [SurfaceStatusSet.of({ surfaceId: id, status })],
      answer: () => ({ publicId: id, status, url: urlOf(id, settings), warnings: warningsOf(surface) }),
    };
  },
});

export const setDefault = write({
  name: "surface.set-default",
  summary: "Make a surface the one that its mount shows first.",
  routes: ["POST /v0/surfaces/:surface/set-default"],
  access: "account",
  input,
  output: Type.Object({ publicId: Uuid, mountId: Nullable(Uuid) }),
  on: { surface: surfaceSubject },
  guards: [isOnMount],
  async decide({ subject: surface }, { world }) {
    const { id, mountId, ownerId } = surface;
    return {
      events: makeDefault(surface, await world.find(Surface, { mountId, ownerId })),
      answer: () => ({ publicId: id, mountId }),
    };
  },
});

export const remove = write({
  name: "surface.delete",
  summary: "Erase a surface for good, with all its revisions. What it was bound to stays.",
  routes: ["DELETE /v0/surfaces/:surface"],
  access: "account",
  input,
  output: Type.Object({ publicId: Uuid, deleted: Type.Literal(true) }),
  on: { surface: surfaceSubject },
  decide: ({ subject: { id } }) => ({
    events: [SurfaceDeleted.of({ surfaceId: id })],
    answer: () => ({ publicId: id, deleted: true as const }),
  }),
});
