import { command, type Group, text } from "../command.ts";
import { listing } from "../render.ts";

export const link: Group = {
  add: command({
    summary: "Link one note to another.",
    example: "rip workspace link add research 2027-01-05-churn 2027-01-02-pricing --relation supports",
    args: ["workspace", "from", "to"],
    flags: { relation: text("text", "How the first bears on the second.") },
    run: ({ args: { from, ...args }, flags, client }) =>
      client.call("workspace.link.add", { ...args, note: from, ...flags }),
    text: ({ from, to }) => `Linked ${from} to ${to}`,
  }),
  list: command({
    summary: "List a note's links and backlinks.",
    example: "rip workspace link list research 2027-01-02-pricing",
    args: ["workspace", "note"],
    run: ({ args, client }) => client.call("workspace.link.list", args),
    text: (links) =>
      listing(
        ["DIRECTION", "NOTE", "RELATION"],
        Object.entries(links).flatMap(([direction, notes]) =>
          notes.map(({ slug, relation }) => [direction, slug, relation]),
        ),
        "No links.",
      ),
  }),
  remove: command({
    summary: "Remove the link from one note to another.",
    example: "rip workspace link remove research 2027-01-05-churn 2027-01-02-pricing",
    args: ["workspace", "from", "to"],
    run: ({ args: { from, ...args }, client }) =>
      client.call("workspace.link.remove", { ...args, note: from }),
    text: ({ removed }) => (removed ? "Removed the link" : "There was no such link"),
  }),
};
