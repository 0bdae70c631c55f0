import { type Content, EMPTY_CONTENT } from "../artifact/content.ts";
import { entity } from "../entity.ts";
import type { Bindings, DeclaredBindings } from "./binding.ts";
import {
  SurfaceCreated,
  SurfaceDefaultSet,
  SurfaceDeleted,
  SurfaceRevised,
  SurfaceStatusSet,
  SurfaceValidated,
  TemplateStaged,
  TemplateUnstaged,
} from "./events.ts";
import type { Validation } from "./validation.ts";

/** A page that an account has written over its own data. Its title and bindings are its current revision's. */
export interface Surface {
  id: string;
  ownerId: string;
  mountId: string | null;
  status: "draft" | "published";
  /** Of its owner's surfaces on the mount, at most one is. */
  isDefault: boolean;
  title: string;
  description: string | null;
  bindings: Bindings;
  revision: number;
  revisionId: string;
  revisedAt: string;
  lastValidation: Validation | null;
  createdAt: string;
  updatedAt: string;
}

export const Surface = entity<Surface>("surface", {
  owner: (surface) => surface.ownerId,
  evolve: (on) => [
    on.create(SurfaceCreated, "surfaceId", ({ surfaceId, ownerId, mountId }, { occurredAt }) => ({
      ownerId,
      mountId,
      status: "draft",
      isDefault: false,
      title: "",
      description: null,
      bindings: {},
      revision: 0,
      revisionId: surfaceId,
      revisedAt: occurredAt,
      lastValidation: null,
      createdAt: occurredAt,
      updatedAt: occurredAt,
    })),
    on.change(SurfaceRevised, "surfaceId", (_surface, data, { occurredAt }) => ({
      title: data.title ?? "",
      description: data.description ?? null,
      bindings: data.bindings,
      revision: data.revision,
      revisionId: data.revisionId,
      revisedAt: occurredAt,
      updatedAt: occurredAt,
    })),
    on.change(SurfaceValidated, "surfaceId", (_surface, { validation = null }) => ({
      lastValidation: validation,
    })),
    on.change(SurfaceStatusSet, "surfaceId", (_surface, { status }, { occurredAt }) => ({
      status,
      updatedAt: occurredAt,
    })),
    on.change(SurfaceDefaultSet, "surfaceId", (_surface, { isDefault }) => ({ isDefault })),
    on.change(SurfaceDeleted, "surfaceId", () => null),
  ],
});

export interface SurfaceRevision extends Content {
  id: string;
  surfaceId: string;
  revision: number;
  title: string;
  description: string | null;
  bindings: Bindings;
  createdBy: string | null;
  createdAt: string;
}

export const SurfaceRevision = entity<SurfaceRevision>("surface_revision", {
  evolve: (on) => [
    on.create(SurfaceRevised, "revisionId", (data, { accountId, occurredAt }) => ({
      surfaceId: data.surfaceId,
      revision: data.revision,
      title: data.title ?? "",
      description: data.description ?? null,
      bindings: data.bindings,
      ...(data.content ?? EMPTY_CONTENT),
      createdBy: accountId,
      createdAt: occurredAt,
    })),
  ],
});

/** A surface that waits to enter its agent's manifest with the next publish. */
export interface Template {
  id: string;
  agentId: string;
  alias: string;
  /** Holds its HTML and its title. */
  artifactId: string;
  isDefault: boolean;
  bindings: DeclaredBindings;
}

export const Template = entity<Template>("surface_template", {
  evolve: (on) => [
    on.create(TemplateStaged, "templateId", ({ templateId: _, ...staged }) => staged),
    on.change(TemplateUnstaged, "templateId", () => null),
  ],
});
