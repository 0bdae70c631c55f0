import { ARTIFACT_TYPES } from "../../domain/artifact/kinds.ts";
import { plural } from "../../domain/text.ts";
import type { Output } from "../client/operations.ts";
import { choice, command, text, toggle } from "../command.ts";
import { cursorFlags, moreText } from "../paging.ts";
import { lines, listing, time } from "../render.ts";

export function artifactListing(artifacts: Output<"artifact.list">): string {
  const rows = artifacts.map(({ id, type, alias, folder, updatedAt, title, state }) => [
    id,
    type,
    alias,
    folder?.slug,
    time(updatedAt),
    state === "archived" ? `${title} (archived)` : title,
  ]);

  return lines(
    listing(["ID", "TYPE", "ALIAS", "FOLDER", "UPDATED", "TITLE"], rows, "No artifacts."),
    moreText(artifacts.at(-1)?.nextCursor),
  );
}

export const list = command({
  summary: "List your artifacts, most recently changed first.",
  example: "rip artifact list --type markdown --since 7d",
  flags: {
    since: text("time", "Only those changed since an ISO time, or within a duration such as 2h."),
    type: choice(ARTIFACT_TYPES, "Only those of this type."),
    folder: text("slug", "Only those in this folder."),
    unfiled: toggle("Only those in no folder."),
    team: text("slug", "Those shared with this team, in place of your own."),
    archived: toggle("Only archived ones."),
    "include-archived": toggle("Archived ones too."),
    ...cursorFlags(20),
  },
  run: ({ flags: { "include-archived": include_archived, ...filters }, client }) =>
    client.call("artifact.list", { ...filters, include_archived }),
  text: artifactListing,
});

export const starred = command({
  summary: "List the artifacts that you have starred, newest star first.",
  example: "rip artifact starred --since 30d",
  flags: {
    since: text("time", "Only those starred since an ISO time, or within a duration such as 2h."),
    ...cursorFlags(100),
  },
  run: ({ flags, client }) => client.call("artifact.starred", flags),
  text: artifactListing,
});

export const stats = command({
  summary: "Count your artifacts, and the bytes of all their versions.",
  example: "rip artifact stats",
  run: ({ client }) => client.call("artifact.stats", {}),
  text({ artifactCount, versionCount, rowCount, totalBytes, countsByType, bytesByType }) {
    const rows = Object.entries(countsByType).map(([type, count]) => [type, count, bytesByType[type]]);
    const stored = `${plural(totalBytes, "byte")} in ${plural(versionCount, "version")}`;
    return lines(
      `${plural(artifactCount, "artifact")}: ${stored}, and ${plural(rowCount, "table row")}`,
      listing(["TYPE", "COUNT", "BYTES"], rows, ""),
    );
  },
});
