import { type FlagValues, text } from "../command.ts";
import { teamsIn } from "../team/cache.ts";
import { artifactIn } from "./reference.ts";

export const context = text("text", "Who made it, and as part of what.");

/** Where a new artifact came from, and where it goes. Every way of making one takes these. */
export const draftFlags = {
  team: text("teams", "Teams to share it with, parted by commas."),
  folder: text("slug", "The folder to put it in: your own, or with --team, the first team's."),
  parent: text("artifact", "The artifact that it builds on."),
  context,
  refs: text("urls", "The sources that it was made from, parted by commas."),
};

export const draftInput = ({ team, folder, parent, context, refs }: FlagValues<typeof draftFlags>) => ({
  teams: team === undefined ? undefined : teamsIn(team),
  team: team?.split(",")[0]?.trim(),
  folder,
  parentArtifactId: parent && artifactIn(parent),
  creatorContext: context,
  inputReferences: refs?.split(",").flatMap((each) => each.trim() || []),
});
