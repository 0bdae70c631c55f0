import { command } from "../command.ts";
import { artifactIn } from "./reference.ts";

/** A command that takes an artifact and nothing else. */
const marking = (verb: "archive" | "unarchive" | "star" | "unstar", done: string, summary: string) =>
  command({
    summary,
    example: `rip artifact ${verb} report`,
    args: ["artifact"],
    run: ({ args, client }) => client.call(`artifact.${verb}`, { artifact: artifactIn(args.artifact) }),
    text: ({ id }: { id: string }) => `${done} ${id}`,
  });

export const archive = marking("archive", "Archived", "Take an artifact out of lists and search.");
export const unarchive = marking("unarchive", "Unarchived", "Bring an archived artifact back.");
export const star = marking("star", "Starred", "Star an artifact that you can read.");
export const unstar = marking("unstar", "Unstarred", "Take your star off an artifact.");
