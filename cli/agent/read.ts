import type { AgentView } from "../../readmodels/agent/view.ts";
import { command, integer, text } from "../command.ts";
import { clip, details, listing } from "../render.ts";

const standing = ({ isPublished }: AgentView) => (isPublished ? "listed" : "draft");

const names = (items: string[] = []) => items.join(", ") || undefined;

export function agentText(agent: AgentView, more: Record<string, string> = {}): string {
  const { display, brain, commands, memoryTables, memoryArtifacts, tools, mountIntake } = agent.manifest;
  return details(`${display.displayName} (${agent.name})`, {
    version: agent.publishedVersion,
    status: standing(agent),
    featured: agent.isFeatured,
    tagline: display.tagline,
    brain: names(brain.artifacts.map(({ alias, role }) => `${alias} (${role})`)),
    commands: names(commands?.map(({ name }) => name)),
    tables: names(memoryTables?.map(({ slug, scope }) => `${slug} (${scope})`)),
    memory: names(memoryArtifacts?.map(({ logicalAlias, scope }) => `${logicalAlias} (${scope})`)),
    tools: names(tools?.map(({ bind, kind }) => `${bind} (${kind})`)),
    starter: mountIntake?.starterArtifactAlias,
    ...more,
  });
}

export const agentsText = (agents: AgentView[]) =>
  listing(
    ["AGENT", "VERSION", "STATUS", "NAME"],
    agents.map((each) => [
      each.name,
      `v${each.publishedVersion}`,
      standing(each),
      each.manifest.display.displayName,
    ]),
    "No agents. See `rip agent starters`.",
  );

const paging = { limit: integer("n", "How many to list."), offset: integer("n", "How many to skip.") };

export const list = command({
  summary: "List your own agents and your teams'.",
  example: "rip agent list",
  flags: paging,
  prints: "text",
  run: ({ flags, client }) => client.call("agent.list", flags),
  text: agentsText,
});

export const show = command({
  summary: "Show an agent that you may edit. With --json, that includes its whole manifest.",
  example: "rip agent show office-hours",
  args: ["agent"],
  prints: "text",
  run: ({ args, client }) => client.call("agent.show", args),
  text: (agent) =>
    agentText(agent, { mounts: `${agent.mountCount} (${agent.driftedMountCount} made at an older version)` }),
});

export const artifacts = command({
  summary: "List an agent's artifacts. Edit them in place with `rip artifact update`.",
  example: "rip agent artifacts office-hours",
  args: ["agent"],
  prints: "text",
  run: ({ args, client }) => client.call("agent.artifacts", args),
  text: (found) =>
    listing(
      ["KIND", "KEY", "ALIAS", "ID", "VERSION"],
      found.map(({ kind, logicalKey, alias, publicId, version }) => [
        kind,
        logicalKey,
        alias,
        publicId,
        version,
      ]),
      "No artifacts.",
    ),
});

export const browse = command({
  summary: "List the agents that anybody may load or fork.",
  example: "rip agent browse --query research",
  flags: { query: text("text", "Only those with this in their slug, name or tagline."), ...paging },
  prints: "text",
  run: ({ flags, client }) => client.call("agent.browse", flags),
  text: (found) =>
    listing(
      ["AGENT", "PUBLISHER", "TAGLINE"],
      found.map(({ name, publisher, display }) => [
        name,
        publisher?.displayName,
        clip(display.tagline ?? "", 70),
      ]),
      "No listed agents.",
    ),
});
