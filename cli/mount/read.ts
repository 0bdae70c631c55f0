import { plural } from "../../domain/text.ts";
import type { Output } from "../client/operations.ts";
import { command, text } from "../command.ts";
import { details, listing, time } from "../render.ts";
import { at } from "../replay/at.ts";

type Mount = Output<"agent.mount">;

const PAGE = 500;

const nameOf = ({ name }: Mount) => name ?? "(default)";

const labelled = (kind: string, ids: Record<string, string>) =>
  Object.fromEntries(Object.entries(ids).map(([slot, id]) => [`${kind} ${slot}`, id]));

export const mountDetails = (mount: Mount) => ({
  id: mount.id,
  name: nameOf(mount),
  team: mount.teamSlug,
  config: mount.imprintConfig && JSON.stringify(mount.imprintConfig),
  ...labelled("workspace", mount.workspaceBindings),
  ...labelled("connection", mount.connectionBindings),
  granted: mount.grantedConnectionIds.join(", ") || null,
  detached: mount.detachedAt && `${time(mount.detachedAt)}, when its agent was deleted`,
});

const stateOf = ({ detachedAt, drifted }: Mount) =>
  detachedAt ? "detached" : drifted ? "drifted" : "current";

export const mounts = command({
  summary: "List your mounts and your teams'.",
  example: "rip agent mounts --query 'pitch review'",
  flags: { query: text("words", "Only those with each word in their name or their agent's description.") },
  prints: "text",
  async run({ flags: { query }, client }) {
    const found: Mount[] = [];
    for (;;) {
      const page = await client.call("agent.mounts", { query, limit: PAGE, after: found.at(-1)?.id });
      found.push(...page.data);
      if (page.data.length < PAGE) return { ...page, data: found };
    }
  },
  text: (found) =>
    listing(
      ["ID", "AGENT", "NAME", "TEAM", "STATE", "CREATED"],
      found.map((each) => [
        each.id,
        each.imprintSlug,
        nameOf(each),
        each.teamSlug,
        stateOf(each),
        time(each.createdAt),
      ]),
      "No mounts.",
    ),
});

export const artifacts = command({
  summary: "List a mount's artifacts. Edit them in place with `rip artifact update`.",
  example: "rip agent mount-artifacts office-hours",
  args: ["mount"],
  prints: "text",
  run: ({ args, client }) => client.call("agent.mount-artifacts", args),
  text: (found) =>
    listing(
      ["KIND", "KEY", "TYPE", "ID", "VERSION"],
      found.map((each) => [
        each.kind,
        each.logicalKey,
        each.type,
        each.publicId ?? "(made on the next load)",
        each.version,
      ]),
      "No artifacts.",
    ),
});

export const show = command({
  summary: "Show a mount with its agent, its context and its memory.",
  example: "rip agent show-mount office-hours",
  args: ["mount"],
  prints: "text",
  flags: { at },
  run: ({ args, flags, client }) => client.call("agent.show-mount", { ...args, ...flags }),
  text({ mount, imprint, contextArtifact: context, layers }) {
    const memory = Object.entries(layers).flatMap(([layer, held]) => [
      ...(held?.tables ?? []).map(({ slug, artifactId, rowCount }) => [
        `${layer} table ${slug}`,
        `${artifactId} (${plural(rowCount, "row")})`,
      ]),
      ...(held?.memoryArtifacts ?? []).map((each) => [`${layer} text ${each.logicalAlias}`, each.artifactId]),
    ]);
    const size = plural(context.sizeBytes, "byte");
    return details(`Mount of ${imprint.slug}`, {
      ...mountDetails(mount),
      agent: `v${imprint.publishedVersion}, mounted at v${mount.imprintVersionAtCreate}`,
      context: `${context.publicId} (version ${context.version}, revision ${context.revision}, ${size})`,
      ...Object.fromEntries(memory),
    });
  },
});
