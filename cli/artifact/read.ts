import type { Success } from "../../domain/envelope.ts";
import type { Output } from "../client/operations.ts";
import { command, integer } from "../command.ts";
import { details, listing, time } from "../render.ts";
import { at } from "../replay/at.ts";
import { artifactIn, versionFlags, versionIn } from "./reference.ts";

export const get = command({
  summary: "Show an artifact's details.",
  example: "rip artifact get '~scout/report'",
  args: ["artifact"],
  flags: { at },
  run: ({ args, flags, client }) =>
    client.call("artifact.get", { artifact: artifactIn(args.artifact), ...flags }),
  text: (artifact) =>
    details(artifact.title, {
      id: artifact.id,
      url: artifact.url,
      alias: artifact.alias,
      description: artifact.description,
      type: artifact.type,
      visibility: artifact.visibility,
      state: artifact.state,
      teams: artifact.teams.join(", ") || undefined,
      folder: artifact.folder?.slug,
      parent: artifact.parentArtifactId,
      context: artifact.creatorContext,
      sources: artifact.inputReferences.join(", ") || undefined,
      ...(artifact.type === "table"
        ? { rows: artifact.rowCount, schema: JSON.stringify(artifact.metadata?.schema) }
        : { versions: artifact.versionCount }),
      revision: artifact.revision,
      updated: time(artifact.updatedAt),
    }),
});

export const versions = command({
  summary: "List an artifact's versions, newest first, or show one.",
  example: "rip artifact versions report",
  args: ["artifact"],
  flags: {
    ...versionFlags,
    before: integer("number", "Only versions before this one."),
    limit: integer("n", "How many; 1,000 unless given."),
  },
  run({ args, flags, client }): Promise<Success<Output<"artifact.version" | "artifact.versions">>> {
    const artifact = artifactIn(args.artifact);
    const version = versionIn(flags);
    if (version) return client.call("artifact.version", { artifact, version });
    return client.call("artifact.versions", { artifact, before: flags.before, limit: flags.limit });
  },
  text: (found) =>
    listing(
      ["VERSION", "ID", "BYTES", "BY", "CREATED", "DESCRIPTION"],
      [found]
        .flat()
        .map((each) => [
          each.version,
          each.id,
          each.sizeBytes,
          each.actor === "guest" ? "(guest)" : (each.createdByAlias ?? each.createdBy),
          time(each.createdAt),
          each.redactedAt ? `(redacted: ${each.redactionReason})` : each.description,
        ]),
      "No versions.",
    ),
});
