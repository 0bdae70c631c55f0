import type { Actor } from "../caller.ts";
import { entity } from "../entity.ts";
import { type Content, EMPTY_CONTENT } from "./content.ts";
import { VersionAdded, VersionDeleted, VersionRedacted } from "./events.ts";
import type { VersionType } from "./kinds.ts";

export interface Version extends Content {
  id: string;
  artifactId: string;
  version: number;
  type: VersionType;
  mimeType: string;
  description: string | null;
  creatorContext: string | null;
  /** The version that first had this content, where an undo restored it. */
  copyOf: string | null;
  /** Null for a guest. */
  createdBy: string | null;
  actor: Actor;
  createdAt: string;
  redactedAt: string | null;
  redactionReason: string | null;
}

export const Version = entity<Version>("version", {
  evolve: (on) => [
    on.create(VersionAdded, "versionId", (data, origin) => ({
      artifactId: data.artifactId,
      version: data.version,
      type: data.type,
      mimeType: data.mimeType,
      ...(data.content ?? EMPTY_CONTENT),
      description: data.description ?? null,
      creatorContext: data.creatorContext ?? null,
      copyOf: data.copy?.of ?? null,
      createdBy: data.copy ? data.copy.createdBy : origin.accountId,
      actor: data.copy?.actor ?? origin.actor,
      createdAt: origin.occurredAt,
      redactedAt: null,
      redactionReason: null,
    })),
    on.change(VersionRedacted, "versionId", (_version, { reason = null }, { occurredAt }) => ({
      ...EMPTY_CONTENT,
      description: null,
      creatorContext: null,
      redactedAt: occurredAt,
      redactionReason: reason,
    })),
    on.change(VersionDeleted, "versionId", () => null),
  ],
});
