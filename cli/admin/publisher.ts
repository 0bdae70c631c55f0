import { choice, command, type Group, integer, text } from "../command.ts";
import { publisherText } from "../publisher/index.ts";
import { listing } from "../render.ts";

const list = command({
  summary: "List publishers and applications, oldest first.",
  example: "rip admin publisher list --status pending",
  flags: {
    status: choice(["pending", "approved", "rejected"], "Only those with this status."),
    after: text("id", "Start after this one."),
    limit: integer("n", "How many to list."),
  },
  run: ({ flags, client }) => client.call("admin.publisher.list", flags),
  text: (found) =>
    listing(
      ["ID", "STATUS", "NAME", "EMAIL"],
      found.map(({ id, status, displayName, contactEmail }) => [id, status, displayName, contactEmail]),
      "No publishers.",
    ),
});

const approve = command({
  summary: "Let a publisher list agents. Name it by its id, its account's alias, or `team:<slug>`.",
  example: "rip admin publisher approve team:acme",
  args: ["publisher"],
  run: ({ args, client }) => client.call("admin.publisher.approve", args),
  text: publisherText,
});

const refusing = (verb: "reject" | "revoke", summary: string) =>
  command({
    summary,
    example: `rip admin publisher ${verb} team:acme --reason 'The address bounces'`,
    args: ["publisher"],
    flags: { reason: text("text", "What the applicant is told.") },
    run: ({ args, flags, client }) => client.call(`admin.publisher.${verb}`, { ...args, ...flags }),
    text: publisherText,
  });

export const publisher: Group = {
  list,
  approve,
  reject: refusing("reject", "Turn an application down."),
  revoke: refusing("revoke", "Take an approval back, and unlist all of the publisher's agents."),
};
