import Type, { type Static } from "typebox";
import { Manifest } from "../../domain/agent/manifest.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { Count, Uuid } from "../../domain/schema.ts";

export const AgentView = Type.Object({
  id: Uuid,
  slug: Type.String(),
  publishedVersion: Count,
  ownerAgentId: Type.String(),
  manifest: Manifest,
});

export function agentView({ id, slug, version, ownerId, manifest }: Agent): Static<typeof AgentView> {
  return { id, slug, publishedVersion: version, ownerAgentId: ownerId, manifest };
}
