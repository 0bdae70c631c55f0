import { reasonFlag, reasonIn } from "../breaker/reason.ts";
import { waitUpTo } from "../client/wait.ts";
import { choice, command, type Group, integer, text } from "../command.ts";
import { inlineObject } from "../files.ts";
import { cursorFlags } from "../paging.ts";
import { decide } from "./decide.ts";
import { proposalListing, proposalText } from "./render.ts";

const paging = {
  mount: text("mount", "Only this mount's."),
  ...cursorFlags(50, 200),
};

export const propose = command({
  summary: "Put a call of one of a mount's tools or connections before its operator.",
  example: `rip propose clerk send --args '{"to":"ada@example.com","subject":"Hi","body":"…"}'`,
  args: ["mount", "bind"],
  flags: {
    args: text("json", "The tool's arguments, or a connection's method, path, query, headers and body."),
  },
  run: async ({ args, flags, client }) =>
    client.call("propose", { ...args, args: await inlineObject(flags.args, "args") }),
  text: proposalText,
});

export const candidates = command({
  summary: "List the proposals that are waiting. An operator gets those of all their accounts.",
  example: "rip candidates --pretty",
  flags: paging,
  run: ({ flags, client }) => client.call("candidates", flags),
  text: proposalListing,
});

export const clearProposal = command({
  summary: "Withdraw a pending proposal.",
  example: "rip clear-proposal <id> --reason 'The wrong recipient'",
  args: ["proposal"],
  flags: reasonFlag,
  run: ({ args, flags, client }) => client.call("clear-proposal", { ...args, reason: reasonIn(flags) }),
  text: ({ id }) => `Withdrew proposal ${id}`,
});

const list = command({
  summary: "List proposals, open and closed, newest first.",
  example: "rip approval list --status declined",
  flags: {
    status: choice(
      ["pending", "approved", "declined", "withdrawn", "expired", "cancelled"],
      "Only those with this status.",
    ),
    run: text("id", "Only those made in this run."),
    ...paging,
  },
  run: ({ flags, client }) => client.call("approval.list", flags),
  text: proposalListing,
});

const show = command({
  summary: "Show the whole of a proposal, and what came of it.",
  example: "rip approval show <id>",
  args: ["proposal"],
  run: ({ args, client }) => client.call("approval.show", args),
  text: proposalText,
});

const wait = command({
  summary: "Wait until a proposal is closed and, if it was approved, its effect has an outcome.",
  example: "rip approval wait <id> --wait 600",
  args: ["proposal"],
  flags: { wait: integer("seconds", "How long; 300 unless given.") },
  run: ({ args, flags, client }) =>
    waitUpTo(flags.wait ?? 300, (wait) =>
      client.call("approval.wait", { ...args, wait }, { waitSeconds: wait }),
    ),
  text: (proposal) =>
    proposal.timed_out ? `Proposal ${proposal.id} is still waiting.` : proposalText(proposal),
});

export const approval: Group = { list, show, decide, wait };
