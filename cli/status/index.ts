import { plural } from "../../domain/text.ts";
import { breakerListing } from "../breaker/index.ts";
import { reasonFlag, reasonIn } from "../breaker/reason.ts";
import type { Output } from "../client/operations.ts";
import { command, integer } from "../command.ts";
import { cursorFlag, moreText } from "../paging.ts";
import { details, lines, listing, time } from "../render.ts";

type Status = Output<"status">;

function mountRow({ policy, last_run, baseline_version, agent_version, ...mount }: Status["mounts"][number]) {
  const budgeted = Object.values(policy.budgets).some((budget) => budget !== null);
  const drift =
    agent_version === null ? ", agent deleted" : mount.drifted ? `, agent at ${agent_version}` : "";
  return [
    mount.mount,
    mount.team ? `team ${mount.team}` : mount.account,
    budgeted ? `${policy.mode}, budgets` : policy.mode,
    mount.breaker ? "OPEN" : "closed",
    mount.pending_proposals,
    `${baseline_version}${drift}`,
    last_run ? `${time(last_run.started_at)} ${last_run.status}` : "never",
  ];
}

const lagText = (lag: number) => (lag > 0 ? `${plural(lag, "commit")} behind` : "up to date");

export const status = command({
  summary:
    "Show every mount with its policy, breaker, proposals and drift, and how the server is keeping up.",
  example: "rip status --pretty",
  flags: {
    limit: integer("n", "How many mounts; 500 unless given."),
    cursor: cursorFlag,
  },
  run: ({ flags, client }) => client.call("status", flags),
  text: ({ mounts, next_cursor, breakers, log, projections, nats, webhooks }) =>
    lines(
      listing(
        ["MOUNT", "OWNER", "POLICY", "BREAKER", "PENDING", "VERSION", "LAST RUN"],
        mounts.map(mountRow),
        "No mounts.",
      ),
      moreText(next_cursor),
      breakers.length > 0 && `\n${breakerListing(breakers)}`,
      details("\nServer", {
        "log head": log.head,
        projections: lagText(projections.lag),
        NATS: nats && (nats.connected ? lagText(nats.lag) : "not connected"),
      }),
      webhooks.length > 0 &&
        `\n${listing(
          ["WEBHOOK", "STATE", "PENDING", "LAST ERROR"],
          webhooks.map(({ url, state, pending, last_error }) => [url, state, pending, last_error]),
          "",
        )}`,
    ),
});

export const rebaseline = command({
  summary: "Accept the present version of a mount's agent, which ends its drift.",
  example: "rip rebaseline clerk --reason 'Read the new brain'",
  args: ["mount"],
  flags: reasonFlag,
  run: ({ args, flags, client }) => client.call("rebaseline", { ...args, reason: reasonIn(flags) }),
  text: ({ id, imprintSlug, imprintVersionAtCreate }) =>
    `Mount ${id} is at version ${imprintVersionAtCreate} of ${imprintSlug}.`,
});
