import { AgentDeleted } from "../../domain/agent/events.ts";
import { MemoryRemoved } from "../../domain/memory/events.ts";
import { Memory } from "../../domain/memory/state.ts";
import { Unmounted } from "../../domain/mount/events.ts";
import { attachmentOf } from "../../domain/mount/keeping.ts";
import type { World } from "../../readmodels/scope.ts";
import { cascade } from "../cascade.ts";

const removed = async (attachedTo: string, world: World) =>
  (await world.find(Memory, { attachedTo })).map(({ id }) => MemoryRemoved.of({ memoryId: id }));

export const memoryCascades = [
  cascade(Unmounted, ({ mountId }, world) => removed(attachmentOf({ id: mountId }), world)),
  cascade(AgentDeleted, ({ agentId }, world) => removed(`agent:${agentId}`, world)),
];
