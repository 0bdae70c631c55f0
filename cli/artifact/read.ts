import type { Success } from "../../domain/envelope.ts";
import type { Output } from "../client/operations.ts";
import { command, integer, text } from "../command.ts";
import { details, listing, time } from "../render.ts";
import { at } from "../replay/at.ts";
import { artifactIn } from "./reference.ts";

export const versionFlags = {
  version: text("id", "A version's id."),
  "version-id": text("id", "The same as --version."),
};

export const get = command({
  summary: "Show an artifact's details.",
  example: "rip artifact get '~scout/report'",
  args: ["artifact"],
  flags: { at },
  run: ({ args, flags, client }) =>
    client.call("artifact.get", { artifact: artifactIn(args.artifact), ...flags }),
  text: ({
    title,
    id,
    url,
    alias,
    description,
    type,
    visibility,
    state,
    versionCount,
    rowCount,
    metadata,
    revision,
    updatedAt,
    ...rest
  }) =>
    details(title, {
      id,
      url,
      alias,
      description,
      type,
      visibility,
      state,
      teams: rest.teams.join(", ") || undefined,
      folder: rest.folder?.slug,
      parent: rest.parentArtifactId,
      context: rest.creatorContext,
      sources: rest.inputReferences.join(", ") || undefined,
      ...(type === "table"
        ? { rows: rowCount, schema: JSON.stringify(metadata?.schema) }
        : { versions: versionCount }),
      revision,
      updated: time(updatedAt),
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
    const version = flags.version ?? flags["version-id"];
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
