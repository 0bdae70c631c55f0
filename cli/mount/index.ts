import { plural } from "../../domain/text.ts";
import { command, type Group, text } from "../command.ts";
import { readText } from "../files.ts";
import { details, listing, time } from "../render.ts";

const nameOf = ({ name }: { name: string | null }) => name ?? "(default)";

const mount = command({
  summary: "Deploy an agent, with a context and a private memory of its own.",
  example: "rip agent mount office-hours --name spring-cohort",
  args: ["slug"],
  flags: {
    name: text("label", "Needed for a second mount of the same agent."),
    "context-from": text("file", "Markdown to begin its context with, in place of the agent's starter."),
  },
  prints: "text",
  run: async ({ args, flags: { name, "context-from": file }, client }) =>
    client.call("agent.mount", {
      imprintSlug: args.slug,
      name,
      contextMd: file === undefined ? undefined : await readText(file),
    }),
  text: (made) => details(`Mounted ${made.imprintSlug}`, { id: made.id, name: nameOf(made) }),
});

const mounts = command({
  summary: "List your mounts.",
  example: "rip agent mounts",
  prints: "text",
  run: ({ client }) => client.call("agent.mounts", {}),
  text: (found) =>
    listing(
      ["ID", "AGENT", "NAME", "CREATED"],
      found.map((each) => [each.id, each.imprintSlug, nameOf(each), time(each.createdAt)]),
      "No mounts.",
    ),
});

const show = command({
  summary: "Show a mount with its agent, its context and its memory.",
  example: "rip agent show-mount office-hours",
  args: ["mount"],
  prints: "text",
  run: ({ args, client }) => client.call("agent.show-mount", { mount: args.mount }),
  text({ mount: shown, imprint, contextArtifact: context, layers }) {
    const memory = Object.entries(layers).flatMap(([layer, held]) =>
      (held?.tables ?? []).map(({ slug, artifactId, rowCount }) => [
        `${layer} table ${slug}`,
        `${artifactId} (${plural(rowCount, "row")})`,
      ]),
    );
    return details(`${imprint.slug}: ${nameOf(shown)}`, {
      id: shown.id,
      agent: `v${imprint.publishedVersion}, mounted at v${shown.imprintVersionAtCreate}`,
      context: `${context.publicId} (version ${context.version}, ${plural(context.sizeBytes, "byte")})`,
      ...Object.fromEntries(memory),
    });
  },
});

export const mountCommands: Group = { mount, mounts, "show-mount": show };
