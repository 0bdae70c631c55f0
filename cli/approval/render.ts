import { legible } from "../../domain/approval/legible.ts";
import type { Output } from "../client/operations.ts";
import { moreText } from "../paging.ts";
import { clip, details, indent, lines, listing, time } from "../render.ts";

export const proposalText = ({ request, outcome, ...proposal }: Output<"approval.show">) =>
  lines(
    details(`Proposal ${proposal.id}`, {
      what: proposal.summary,
      status: proposal.status,
      revision: proposal.revision,
      mount: `${proposal.mount} (${proposal.mount_id})`,
      account: proposal.account_alias ?? proposal.account_id,
      run: proposal.run_id,
      made: time(proposal.created_at),
      expires: proposal.status === "pending" ? time(proposal.expires_at) : null,
      closed: proposal.closed_at && time(proposal.closed_at),
      by: proposal.closed_by,
      reason: proposal.reason,
    }),
    `\nRequest\n${indent(legible(request))}`,
    outcome && `\nOutcome\n${indent(legible(outcome))}`,
  );

export const proposalListing = ({ proposals, next_cursor }: Output<"approval.list">) =>
  lines(
    listing(
      ["PROPOSAL", "REVISION", "STATUS", "MADE", "ACCOUNT", "MOUNT", "WHAT"],
      proposals.map((each) => [
        each.id,
        each.revision,
        each.status,
        time(each.created_at),
        each.account_alias ?? each.account_id,
        each.mount,
        clip(each.summary, 60),
      ]),
      "No proposals.",
    ),
    moreText(next_cursor),
  );
