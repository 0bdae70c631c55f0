import Type from "typebox";
import { blobsOf, Content } from "../artifact/content.ts";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";
import { Bindings, DeclaredBindings } from "./binding.ts";
import { Validation } from "./validation.ts";

const surfaceId = Uuid;

/** Its first revision follows in the same commit. */
export const SurfaceCreated = event("surface.created", {
  structure: { surfaceId, ownerId: Type.String(), mountId: Nullable(Uuid) },
});

export const SurfaceRevised = event("surface.revised", {
  structure: { surfaceId, revisionId: Uuid, revision: Type.Integer(), bindings: Bindings },
  content: { title: Type.String(), description: Nullable(Type.String()), content: Content },
  blobs: blobsOf,
});

export const SurfaceValidated = event("surface.validated", {
  structure: { surfaceId },
  content: { validation: Validation },
});

export const SurfaceStatusSet = event("surface.status_set", {
  structure: { surfaceId, status: Type.Enum(["draft", "published"]) },
});

export const SurfaceDefaultSet = event("surface.default_set", {
  structure: { surfaceId, isDefault: Type.Boolean() },
});

/** Its revisions go with it. */
export const SurfaceDeleted = event("surface.deleted", {
  structure: { surfaceId },
  erases: ({ surfaceId }) => [{ subject: `surface:${surfaceId}` }],
});

export const TemplateStaged = event("surface.template_staged", {
  structure: {
    templateId: Uuid,
    agentId: Uuid,
    alias: Type.String(),
    artifactId: Uuid,
    isDefault: Type.Boolean(),
    bindings: DeclaredBindings,
  },
});

/** It has been shipped or replaced, or its agent is gone. */
export const TemplateUnstaged = event("surface.template_unstaged", { structure: { templateId: Uuid } });
