import { type FlagValues, text } from "../command.ts";
import { artifactIn } from "./reference.ts";

export const context = text("text", "Who made it, and as part of what.");

/** Where a new artifact came from, and where it goes. Every way of making one takes these. */
export const draftFlags = {
  folder: text("slug", "The folder to put it in."),
  parent: text("artifact", "The artifact that it builds on."),
  context,
  refs: text("urls", "The sources that it was made from, parted by commas."),
};

export const draftInput = ({ folder, parent, context, refs }: FlagValues<typeof draftFlags>) => ({
  folder,
  parentArtifactId: parent && artifactIn(parent),
  creatorContext: context,
  inputReferences: refs?.split(",").flatMap((each) => each.trim() || []),
});
