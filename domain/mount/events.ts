import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";

export const AgentMounted = event("mount.created", {
  structure: {
    mountId: Uuid,
    agentId: Uuid,
    agentVersion: Type.Integer(),
    ownerId: Type.String(),
    name: Nullable(Type.String()),
    contextId: Uuid,
  },
});
