import { refuse } from "../../domain/errors.ts";
import { command, integer, text } from "../command.ts";
import { ask } from "../operator/terminal.ts";
import { plain } from "../render.ts";
import { proposalText } from "./render.ts";

const IN_PERSON = { asOperator: true, inPerson: true };

/** No flag gives the decision: it is typed, after the proposal has been shown. */
export const decide = command({
  summary: "As an operator at a terminal, read a proposal, and approve or decline it.",
  example: "rip approval decide <id> --expected-revision 1",
  args: ["proposal"],
  flags: {
    "expected-revision": integer("n", "The revision that you mean to decide. It is required."),
    reason: text("text", "Why, for the account and the audit."),
  },
  async run({ args, flags: { "expected-revision": expected_revision, reason }, client }) {
    if (expected_revision === undefined)
      throw refuse("USAGE", "Give the proposal's revision, with --expected-revision.");
    const { data: proposal } = await client.call("approval.show", args, IN_PERSON);
    const { status, revision } = proposal;
    if (status !== "pending") throw refuse("PROPOSAL_CLOSED", `The proposal is not pending, but ${status}.`);
    if (revision !== expected_revision)
      throw refuse("REVISION_CONFLICT", `The proposal is at revision ${revision}.`, {
        current_revision: revision,
      });

    console.error(`${plain(proposalText(proposal))}\n`);
    const decision = (await ask("Type approve or decline: ")).trim().toLowerCase();
    if (decision !== "approve" && decision !== "decline")
      throw refuse("USAGE", "That was neither approve nor decline, so the proposal is still pending.");
    return client.call("approval.decide", { ...args, decision, expected_revision, reason }, IN_PERSON);
  },
  text: ({ id, status, outcome }) =>
    `Proposal ${id} is ${status}.${outcome ? ` Outcome: ${outcome.status}. ${outcome.message ?? ""}` : ""}`.trimEnd(),
});
