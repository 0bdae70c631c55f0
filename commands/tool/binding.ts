import Type from "typebox";
import type { DeclaredTool } from "../../domain/agent/manifest.ts";
import { refuse } from "../../domain/errors.ts";
import type { DeployedMount } from "../../domain/mount/rights.ts";
import type { Implementation } from "../../domain/tool/kinds.ts";
import { candidatesOf, setupHint } from "../../domain/tool/resolve.ts";
import { Toolset } from "../../domain/tool/state.ts";
import type { World } from "../../readmodels/scope.ts";
import { SessionToken, type Sitting } from "../../readmodels/session/subject.ts";

export const bindingFields = {
  token: SessionToken,
  bind: Type.String({ minLength: 1, maxLength: 64, description: "The tool's name in the manifest." }),
};

export interface Bound {
  mount: DeployedMount;
  tool: DeclaredTool;
  /** Absent when the session's load found no way to provide the tool. */
  impl?: Implementation;
}

/** A tool that the session began with, and that its agent still declares. */
export async function boundTool({ run, mount }: Sitting, bind: string, world: World): Promise<Bound> {
  const binding = (await world.get(Toolset, run.id))?.bindings.find((each) => each.bind === bind);
  const tool = mount.agent.manifest.tools?.find((each) => each.bind === bind && each.kind === binding?.kind);
  if (!tool) throw refuse("TOOL_BINDING_NOT_FOUND", `This session has no tool ${JSON.stringify(bind)}.`);
  return { mount, tool, impl: candidatesOf(tool).find(({ id }) => id === binding?.impl) };
}

export const unavailable = (tool: DeclaredTool) => refuse("TOOL_UNAVAILABLE", setupHint(tool));
