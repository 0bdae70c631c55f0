import { VISIBILITIES } from "../../domain/artifact/kinds.ts";
import { commaList } from "../../domain/text.ts";
import { choice, type FlagValues, text, toggle } from "../command.ts";
import { inlineObject } from "../files.ts";
import { teamsIn } from "../team/cache.ts";
import { dryRunFlag } from "./dry-run.ts";
import { artifactIn } from "./reference.ts";

export const context = text("text", "Who made it, and as part of what.");

/** Where a new artifact came from, and where it goes. Every way of making one takes these. */
const draftFlags = {
  team: text("teams", "Teams to share it with, parted by commas."),
  folder: text("slug", "The folder to put it in: your own, or with --team, the first team's."),
  parent: text("artifact", "The artifact that it builds on."),
  context,
  refs: text("urls", "The sources that it was made from, parted by commas."),
};

const draftInput = ({ team, folder, parent, context, refs }: FlagValues<typeof draftFlags>) => ({
  teams: team === undefined ? undefined : teamsIn(team),
  team: team?.split(",")[0]?.trim(),
  folder,
  parentArtifactId: parent && artifactIn(parent),
  creatorContext: context,
  inputReferences: refs === undefined ? undefined : commaList(refs),
});

/** What `upload` and `publish` both take. */
export const newArtifactFlags = {
  title: text("title", "Its title; the file's name unless given."),
  alias: text("alias", "A name to use in place of its id."),
  visibility: choice(VISIBILITIES, "Who may read it; link (whoever has its id) unless given."),
  "public-asset": toggle(
    "Give it a direct URL that any page may embed. Its visibility is then public unless given.",
  ),
  metadata: text("json", "An object of your own to keep with it."),
  ...draftFlags,
  "attach-agent": text("agent", "File it with an agent, and not in your list."),
  "attach-mount": text("mount", "File it with a mount, and not in your list."),
  star: toggle("Star it."),
  ...dryRunFlag,
};

export const newArtifactInput = async (flags: FlagValues<typeof newArtifactFlags>) => ({
  alias: flags.alias,
  visibility: flags.visibility,
  publicAsset: flags["public-asset"],
  metadata: await inlineObject(flags.metadata, "metadata"),
  star: flags.star,
  agent: flags["attach-agent"],
  mount: flags["attach-mount"],
  ...draftInput(flags),
});
