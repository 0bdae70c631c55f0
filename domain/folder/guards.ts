import type { Guard } from "../guard.ts";
import type { Folder } from "./state.ts";

export const isUnlocked: Guard<Folder> = {
  code: "FOLDER_LOCKED",
  holds: "The folder belongs to no agent or mount.",
  blocks: ({ kind, slug }) => kind !== "regular" && `The folder ${slug} is kept by its ${kind}.`,
};
