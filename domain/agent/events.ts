import Type, { type Static } from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";
import { Manifest } from "./manifest.ts";

/** Pinned by id at publish, so that an artifact which later takes the alias is never adopted. */
export const BrainPart = Type.Object({ alias: Type.String(), role: Type.String(), artifactId: Uuid });
export type BrainPart = Static<typeof BrainPart>;

export const AgentCreated = event("agent.created", {
  structure: { agentId: Uuid, ownerId: Type.String(), slug: Type.String() },
});

export const AgentPublished = event("agent.published", {
  structure: {
    agentId: Uuid,
    version: Type.Integer(),
    brain: Type.Array(BrainPart),
    starterId: Nullable(Uuid),
  },
  content: { manifest: Manifest },
});
