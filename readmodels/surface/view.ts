import Type, { type Static } from "typebox";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import type { Settings } from "../../domain/settings.ts";
import { Bindings } from "../../domain/surface/binding.ts";
import type { Surface } from "../../domain/surface/state.ts";
import { Validation } from "../../domain/surface/validation.ts";

export const Status = Type.Enum(["draft", "published"]);

export const SurfaceView = Type.Object({
  publicId: Uuid,
  url: Type.String(),
  ownerId: Type.String(),
  title: Type.String(),
  description: Nullable(Type.String()),
  mountId: Nullable(Uuid),
  bindings: Bindings,
  status: Status,
  isDefault: Type.Boolean(),
  revision: Count,
  currentRevision: Type.Object({
    id: Uuid,
    createdAt: Time,
    htmlContent: Type.Optional(Type.String({ description: "Left out of lists." })),
  }),
  lastValidation: Nullable(Validation),
  changedSinceValidation: Type.Boolean(),
  createdAt: Time,
  updatedAt: Time,
});

export const urlOf = (surfaceId: string, { publicUrl }: Settings) => `${publicUrl}/x/${surfaceId}`;

export function surfaceView(
  surface: Surface,
  settings: Settings,
  htmlContent?: string,
): Static<typeof SurfaceView> {
  const { id, revisionId, revisedAt, ...same } = surface;
  return {
    publicId: id,
    url: urlOf(id, settings),
    ...same,
    currentRevision: { id: revisionId, createdAt: revisedAt, htmlContent },
    changedSinceValidation: same.lastValidation !== null && same.lastValidation.revisionId !== revisionId,
  };
}
