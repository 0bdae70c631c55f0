import { ARTIFACT_TYPES } from "../domain/artifact/kinds.ts";
import { plural } from "../domain/text.ts";
import { artifactIn } from "./artifact/reference.ts";
import { type Output, unchecked } from "./client/operations.ts";
import { choice, command, integer, text, toggle } from "./command.ts";
import { columns, indent, lines, time } from "./render.ts";

function shown({
  id,
  title,
  updated_at,
  snippet,
  match_section,
  artifact,
  thread,
}: Output<"search">["results"][number]) {
  const kind = artifact ? artifact.artifact_type : `${thread?.state} thread`;
  const place = match_section
    ? `§ ${match_section}: `
    : thread?.match_sequence
      ? `#${thread.match_sequence}: `
      : "";
  return lines(columns([[id, kind, time(updated_at), title]]), snippet && indent(place + snippet));
}

export const search = command({
  summary: 'Search your artifacts and threads. A query is words, "phrases", a OR b, and -excluded words.',
  example: `rip search '"quarterly report" -draft' --type artifact --since 7`,
  args: ["query..."],
  flags: {
    type: choice(["artifact", "thread"], "Only this kind of result."),
    since: text(
      "time",
      "Only what changed since an ISO time, or within a number of days or a duration such as 2h.",
    ),
    state: choice(["open", "closed"], "Only threads in this state."),
    intent: text("intent", "Only threads whose last message has this intent."),
    ref: text("artifact", "Only threads that link to this artifact."),
    "artifact-type": choice(ARTIFACT_TYPES, "Only artifacts of this type."),
    archived: toggle("Only archived artifacts."),
    "include-archived": toggle("Archived artifacts too."),
    artifact: text("artifact", "The best passages of this one document."),
    mode: choice(
      ["hybrid", "keyword", "semantic"],
      "Hybrid is the same as keyword; semantic is not supported.",
    ),
    limit: integer("n", "How many; 50 unless given, and 200 at most."),
    offset: integer("n", "How many to skip."),
  },
  run: ({
    args,
    flags: {
      "artifact-type": artifactType,
      "include-archived": includeArchived,
      artifact,
      ref,
      intent,
      ...flags
    },
    client,
  }) =>
    client.call("search", {
      ...flags,
      q: args.query.join(" "),
      intent: unchecked(intent),
      artifact_type: artifactType,
      include_archived: includeArchived,
      artifact: artifact && artifactIn(artifact),
      ref: ref && artifactIn(ref),
    }),
  text({ results, total, total_capped }) {
    if (total === 0) return "Nothing matches.";
    const summary = lines(
      results.length < total
        ? `${results.length} of ${plural(total, "result")}. --offset shows others.`
        : `${plural(total, "result")}.`,
      total_capped && "More match than were ranked: narrow the search.",
    );
    return [...results.map(shown), summary].join("\n\n");
  },
});
