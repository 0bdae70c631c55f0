import type { Agent } from "../agent/state.ts";
import type { Content } from "../artifact/content.ts";
import { publishText } from "../artifact/publish.ts";
import type { Mint } from "../mint.ts";
import type { Team } from "../team/state.ts";
import { AgentMounted } from "./events.ts";
import { folderOf, keptInCommon } from "./keeping.ts";
import type { DeployedMount } from "./rights.ts";
import { begun } from "./state.ts";

interface Mounting {
  accountId: string;
  team: Team | null;
  name: string | null;
  context: Content;
  now: string;
}

/** Every mount has a context artifact, even an empty one, so that its operators can add versions to it. */
export function createMount(agent: Agent, { accountId, team, name, context, now }: Mounting, mint: Mint) {
  const mountId = mint.id();
  const founding = {
    agentId: agent.id,
    agentSlug: agent.slug,
    agentVersion: agent.version,
    ownerId: team ? null : accountId,
    teamId: team?.id ?? null,
    createdBy: accountId,
    name,
    folderId: mint.id(),
  };
  const bare: DeployedMount = { ...begun(mountId, { ...founding, contextId: "" }, now), team, agent };
  const { artifactId: contextId, events } = publishText(
    {
      ...keptInCommon(bare),
      type: "markdown",
      title: `Context of ${agent.slug}`,
      alias: `${agent.slug}-context-${bare.shortId}`,
      content: context,
    },
    mint,
  );
  return {
    mount: { ...bare, contextId },
    events: [
      folderOf(bare, bare.folderId, { accountId: bare.ownerId, teamId: bare.teamId }),
      ...events,
      AgentMounted.of({ mountId, ...founding, contextId }),
    ],
  };
}
