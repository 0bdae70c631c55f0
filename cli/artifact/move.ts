import { BULK_ACTIONS } from "../../domain/artifact/kinds.ts";
import { refuse } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import type { Client } from "../client/client.ts";
import { command, type FlagValues, text, toggle } from "../command.ts";
import { inlineText } from "../files.ts";
import { exactlyOne, required } from "../parse.ts";
import { columns, indent, lines } from "../render.ts";
import { artifactIn } from "./reference.ts";

const destinationFlags = {
  folder: text("slug", "The folder to move to."),
  team: text("slug", "The team whose folder it is. What is moved there is shared with the team."),
  unfiled: toggle("Move out of any folder."),
};

async function destination(flags: FlagValues<typeof destinationFlags>, client: Client) {
  exactlyOne(flags, ["folder", "unfiled"]);
  const { folder, team } = flags;
  if (folder === undefined || team === undefined) return folder ?? null;
  return (await client.call("folder.show", { folder, team, limit: 1 })).data.id;
}

export const move = command({
  summary: "Move an artifact into a folder, or out of one.",
  example: "rip artifact move report --folder research",
  args: ["artifact"],
  flags: destinationFlags,
  async run({ args, flags, client }) {
    const folderId = await destination(flags, client);
    const moved = await client.call("artifact.patch", { artifact: artifactIn(args.artifact), folderId });
    return { ...moved, data: { ...moved.data, folder_id: moved.data.folder?.id ?? null } };
  },
  text: ({ title, folder }) => (folder ? `Moved ${title} to ${folder.slug}` : `Unfiled ${title}`),
});

const DONE = { move: "Moved", archive: "Archived", delete: "Deleted" };

export const bulk = command({
  summary: "Move, archive or delete many artifacts at once.",
  example: "rip artifact bulk move --ids report,notes --folder research",
  args: ["action"],
  flags: {
    ids: text("list", "Ids, aliases or URLs, parted by commas or lines; - reads them from standard input."),
    ...destinationFlags,
  },
  async run({ args, flags: { ids, ...to }, client }) {
    const action = BULK_ACTIONS.find((each) => each === args.action);
    if (!action) throw refuse("USAGE", `The action is one of ${BULK_ACTIONS.join(", ")}.`);
    if (action !== "move" && Object.keys(to).length > 0)
      throw refuse("CONFLICTING_OPTIONS", "--folder, --team and --unfiled are only for a move.");
    const publicIds = ((await inlineText(required(ids, "ids"))).match(/[^\s,]+/g) ?? []).map(artifactIn);
    const folderId = action === "move" ? await destination(to, client) : undefined;
    return client.call("artifact.bulk", { action, publicIds, folderId });
  },
  text: ({ action, requested, succeeded, failed }) =>
    lines(
      `${DONE[action]} ${succeeded} of ${plural(requested, "artifact")}`,
      failed.length > 0 &&
        indent(columns(failed.map(({ publicId, error, message }) => [publicId, error, message]))),
    ),
});
