import type { DeclaredTool } from "../agent/manifest.ts";
import { type Capability, isClaimed } from "./capability.ts";
import { setupFlags } from "./credentials.ts";
import { type Implementation, TOOL_KINDS } from "./kinds.ts";

/** A tool's implementations: those of `preferenceOverride` first, then the others in their usual order. */
export function candidatesOf({ kind, preferenceOverride = [] }: DeclaredTool): Implementation[] {
  const usual = TOOL_KINDS.get(kind) ?? [];
  const preferred = preferenceOverride.flatMap((wanted) => usual.filter(({ id }) => id === wanted));
  return [...new Set([...preferred, ...usual])];
}

export const credentialKindsOf = ({ requires }: Implementation) =>
  requires.flatMap((needed) => (needed.type === "server-credential" ? [needed.kind] : []));

/** The implementations whose needs on the harness's machine are met. Only the server knows its own credentials. */
export function locallyMet(tools: DeclaredTool[], claims: object[]): string[] {
  const met = tools
    .flatMap(candidatesOf)
    .filter(({ requires }) =>
      requires.every((needed) => needed.type === "server-credential" || isClaimed(needed, claims)),
    );
  return [...new Set(met.map(({ id }) => id))];
}

export const resolveTool = (tool: DeclaredTool, met: string[], credentials: string[]) =>
  candidatesOf(tool).find(
    (candidate) =>
      met.includes(candidate.id) && credentialKindsOf(candidate).every((kind) => credentials.includes(kind)),
  );

/** Each way to make a tool available, for the agent to pass on to its operator. */
export const setupHint = (tool: DeclaredTool) =>
  `To use ${tool.bind}, ${candidatesOf(tool)
    .map(({ requires }) => requires.map(stepFor).join(" and "))
    .join("; or ")}. Then load the agent again with \`--probed-at fresh\`.`;

function stepFor(needed: Capability): string {
  switch (needed.type) {
    case "server-credential":
      return `run \`rip cred set ${needed.kind} ${setupFlags(needed.kind)} --server\``;
    case "local-config-file":
      return `run \`rip cred set ${needed.key} ${setupFlags(needed.key)}\``;
    case "local-cli":
      return `install \`${needed.name}\``;
    case "browser-auth":
      return `sign in at ${needed.origin} in the harness's browser`;
    case "local-shell":
      return "let the harness run a shell";
    case "file-write":
      return "let the harness write files";
  }
}
