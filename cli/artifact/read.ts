import { ARTIFACT_TYPES } from "../../domain/artifact/kinds.ts";
import type { Success } from "../../domain/envelope.ts";
import type { Output } from "../client/operations.ts";
import { choice, command, integer, text } from "../command.ts";
import { details, listing, time } from "../render.ts";
import { artifactIn } from "./reference.ts";

const versionFlags = {
  version: text("id", "A version's id."),
  "version-id": text("id", "The same as --version."),
};

export const get = command({
  summary: "Show an artifact's details.",
  example: "rip artifact get '~scout/report'",
  args: ["artifact"],
  run: ({ args, client }) => client.call("artifact.get", { artifact: artifactIn(args.artifact) }),
  text: ({ title, id, alias, type, visibility, versionCount, rowCount, metadata, revision, updatedAt }) =>
    details(title, {
      id,
      alias,
      type,
      visibility,
      ...(type === "table"
        ? { rows: rowCount, schema: JSON.stringify(metadata?.schema) }
        : { versions: versionCount }),
      revision,
      updated: time(updatedAt),
    }),
});

export const cat = command({
  summary: "Print an artifact's content, byte for byte.",
  example: "rip artifact cat report > report.md",
  args: ["artifact"],
  flags: versionFlags,
  run: ({ args, flags, client }) =>
    client.call("artifact.cat", {
      artifact: artifactIn(args.artifact),
      version: flags.version ?? flags["version-id"],
    }),
});

export const list = command({
  summary: "List your artifacts, most recently changed first.",
  example: "rip artifact list --type markdown --since 7d",
  flags: {
    since: text("time", "Only those changed since an ISO time, or within a duration such as 2h."),
    type: choice(ARTIFACT_TYPES, "Only those of this type."),
    limit: integer("n", "How many; 20 unless given."),
  },
  run: ({ flags, client }) => client.call("artifact.list", flags),
  text: (artifacts) =>
    listing(
      ["ID", "TYPE", "ALIAS", "UPDATED", "TITLE"],
      artifacts.map(({ id, type, alias, updatedAt, title }) => [id, type, alias, time(updatedAt), title]),
      "No artifacts.",
    ),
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
          each.createdByAlias,
          time(each.createdAt),
          each.description,
        ]),
      "No versions.",
    ),
});
