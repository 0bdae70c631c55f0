import Type, { type Static } from "typebox";
import { partOf } from "../../domain/agent/parts.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { Sitting } from "../../domain/session/guards.ts";
import { wrap } from "../../domain/session/wrap.ts";
import { addressOf } from "../../domain/tool/mailbox.ts";
import { candidatesOf, setupHint } from "../../domain/tool/resolve.ts";
import { Toolset } from "../../domain/tool/state.ts";
import { textOf, versionOf } from "../artifact/content.ts";
import type { Scope } from "../scope.ts";

const { Optional } = Type;

const Named = { bind: Type.String(), kind: Type.String() };

const Unavailable = Type.Array(Type.Object({ ...Named, setupHint: Type.String() }));

export const CompiledTools = Type.Object({
  toolBindings: Optional(
    Type.Array(
      Type.Object({
        ...Named,
        resolvedImpl: Type.String(),
        mode: Type.Enum(["backend", "harness", "auto"]),
        /** Where an `email-inbound` tool receives. */
        address: Optional(Type.String()),
      }),
    ),
  ),
  unavailableTools: Optional(Unavailable),
  unavailableOptionalTools: Optional(Unavailable),
});

/** What a load says of the session's tools. `runbook` joins the brain when a required one is missing. */
export async function compileTools(
  { mount, run }: Sitting,
  { world, blobs }: Scope,
): Promise<Static<typeof CompiledTools> & { runbook?: { alias: string; role: string; content: string } }> {
  const { tools: declared = [] } = mount.agent.manifest;
  const toolset = declared.length > 0 && (await world.get(Toolset, run.id));
  if (!toolset) return {};

  const tools = declared.map((tool) => {
    const binding = toolset.bindings.find(({ bind }) => bind === tool.bind);
    return { tool, impl: candidatesOf(tool).find(({ id }) => id === binding?.impl) };
  });
  const missing = (required: boolean) =>
    tools
      .filter(({ tool, impl }) => !impl && (tool.required ?? true) === required)
      .map(({ tool }) => ({ bind: tool.bind, kind: tool.kind, setupHint: setupHint(tool) }));
  const compiled = {
    toolBindings: tools.flatMap(({ tool: { bind, kind }, impl }) => {
      const address = kind === "email-inbound" ? addressOf(mount) : undefined;
      return impl ? [{ bind, kind, resolvedImpl: impl.id, mode: impl.mode, address }] : [];
    }),
    unavailableTools: missing(true),
    unavailableOptionalTools: missing(false),
  };

  const part = compiled.unavailableTools.length > 0 && partOf(mount.agent, "runbook");
  const runbook = part && (await world.get(Artifact, part.artifactId));
  if (!part || !runbook) return compiled;
  const named = { role: "setup-runbook", alias: part.alias };
  const text = await textOf(await versionOf(world, runbook), blobs);
  return { ...compiled, runbook: { ...named, content: wrap("artifact", named, text) } };
}
