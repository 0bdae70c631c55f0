import { AgentDeleted, AgentPublished } from "../../domain/agent/events.ts";
import { Unmounted } from "../../domain/mount/events.ts";
import { SurfaceDeleted, TemplateUnstaged } from "../../domain/surface/events.ts";
import { Surface, Template } from "../../domain/surface/state.ts";
import type { World } from "../../readmodels/scope.ts";
import { cascade } from "../cascade.ts";

const unstaged = async ({ agentId }: { agentId: string }, world: World) =>
  (await world.find(Template, { agentId })).map(({ id }) => TemplateUnstaged.of({ templateId: id }));

export const surfaceCascades = [
  cascade(Unmounted, async ({ mountId }, world) =>
    (await world.find(Surface, { mountId })).map(({ id }) => SurfaceDeleted.of({ surfaceId: id })),
  ),
  cascade(AgentPublished, unstaged),
  cascade(AgentDeleted, unstaged),
];
