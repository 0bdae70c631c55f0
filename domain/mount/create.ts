import type { Agent } from "../agent/state.ts";
import type { Content } from "../artifact/content.ts";
import { publishText } from "../artifact/publish.ts";
import type { Mint } from "../mint.ts";
import { AgentMounted } from "./events.ts";

/** Every mount has a context artifact, even an empty one, so that its operator can add versions to it. */
export function createMount(
  agent: Agent,
  { ownerId, name, context }: { ownerId: string; name: string | null; context: Content },
  mint: Mint,
) {
  const mountId = mint.id();
  const { artifactId: contextId, events } = publishText(
    {
      ownerId,
      type: "markdown",
      title: `Context of ${agent.slug}${name ? ` (${name})` : ""}`,
      alias: `${agent.slug}-context-${mountId.slice(-12)}`,
      visibility: "private",
      attachedTo: `mount:${mountId}`,
      content: context,
    },
    mint,
  );
  const mounted = AgentMounted.of({
    mountId,
    agentId: agent.id,
    agentVersion: agent.version,
    ownerId,
    name,
    contextId,
  });
  return { mountId, events: [...events, mounted] };
}
