import { plural } from "../domain/text.ts";
import { command, type Group } from "./command.ts";

export const log: Group = {
  verify: command({
    summary: "Check the hash chain, the vault and the blobs, and name the first broken position.",
    example: "rip log verify",
    run: ({ client }) => client.call("log.verify", {}),
    text: ({ commits, hash }) => `The log is whole: ${plural(commits, "commit")}, ending in ${hash}`,
  }),
  export: command({
    summary: "Print the whole log as JSON Lines, with the content that has not been erased.",
    example: "rip log export > log.jsonl",
    run: ({ client }) => client.call("log.export", {}),
  }),
};

export const projections: Group = {
  rebuild: command({
    summary: "Make the read models anew from the log, while the old ones go on serving.",
    example: "rip projections rebuild",
    run: ({ client }) => client.call("projections.rebuild", {}),
    text: ({ commits }) => `Rebuilt the read models from ${plural(commits, "commit")}.`,
  }),
  verify: command({
    summary: "Replay the log aside, and compare every row with the read models.",
    example: "rip projections verify",
    run: ({ client }) => client.call("projections.verify", {}),
    text: ({ commits, tables }) =>
      `All ${plural(
        tables.reduce((sum, { rows }) => sum + rows, 0),
        "row",
      )} match a replay of ${plural(commits, "commit")}.`,
  }),
};
