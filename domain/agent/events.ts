import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";
import { Display, Manifest } from "./manifest.ts";
import { Part } from "./parts.ts";

export const AgentCreated = event("agent.created", {
  structure: {
    agentId: Uuid,
    ownerId: Type.String(),
    teamId: Nullable(Uuid),
    slug: Type.String(),
    folderId: Uuid,
    /** The agent that it is a fork of. */ parentId: Nullable(Uuid),
  },
});

export const AgentPublished = event("agent.published", {
  structure: { agentId: Uuid, version: Type.Integer(), parts: Type.Array(Part) },
  content: { manifest: Manifest },
});

/** The same version goes on, made of other artifacts. */
export const PartsReplaced = event("agent.parts_replaced", {
  structure: { agentId: Uuid, parts: Type.Array(Part) },
});

export const AgentDisplaySet = event("agent.display_set", {
  structure: { agentId: Uuid },
  content: { display: Display },
});

export const AgentListed = event("agent.listed", { structure: { agentId: Uuid } });

export const AgentUnlisted = event("agent.unlisted", { structure: { agentId: Uuid } });

export const AgentFeatured = event("agent.featured", {
  structure: { agentId: Uuid, weight: Nullable(Type.Integer()) },
});

/** An undo has taken back its making. It is left out of its owner's list until it is published again. */
export const AgentArchived = event("agent.archived", { structure: { agentId: Uuid } });

export const AgentUnarchived = event("agent.unarchived", { structure: { agentId: Uuid } });

export const AgentDeleted = event("agent.deleted", {
  structure: { agentId: Uuid },
  erases: ({ agentId }) => [{ subject: `agent:${agentId}` }],
});
