import type { AgentView } from "../../readmodels/agent/view.ts";
import { weightIn } from "../agent/manage.ts";
import { agentsText, agentText } from "../agent/read.ts";
import { command, type Group, integer, text } from "../command.ts";
import { listing, time } from "../render.ts";

const limit = integer("n", "How many to list.");

const shown = (agent: AgentView) => agentText(agent, { id: agent.id });

export const agent: Group = {
  list: command({
    summary: "List every agent on the server, oldest first.",
    example: "rip admin agent list",
    flags: { after: text("id", "Start after this one."), limit },
    run: ({ flags, client }) => client.call("admin.agent.list", flags),
    text: agentsText,
  }),
  show: command({
    summary: "Show any agent.",
    example: "rip admin agent show _acme/office-hours",
    args: ["agent"],
    run: ({ args, client }) => client.call("admin.agent.show", args),
    text: shown,
  }),
  sessions: command({
    summary: "List an agent's newest sessions.",
    example: "rip admin agent sessions _acme/office-hours",
    args: ["agent"],
    flags: { limit },
    run: ({ args, flags, client }) => client.call("admin.agent.sessions", { ...args, ...flags }),
    text: (found) =>
      listing(
        ["STARTED", "RUN", "ACCOUNT"],
        found.map(({ startedAt, run_id, accountId }) => [time(startedAt), run_id, accountId]),
        "No sessions.",
      ),
  }),
  unpublish: command({
    summary: "Take an agent out of the listing. To keep it out, revoke its publisher.",
    example: "rip admin agent unpublish _acme/office-hours",
    args: ["agent"],
    run: ({ args, client }) => client.call("admin.agent.set-listing", { ...args, isPublished: false }),
    text: shown,
  }),
  "set-featured": command({
    summary: "Set an agent's weight in the listing, or `clear` it.",
    example: "rip admin agent set-featured _acme/office-hours 10",
    args: ["agent", "weight"],
    run: ({ args: { agent, weight }, client }) =>
      client.call("admin.agent.set-listing", { agent, isFeatured: weightIn(weight) }),
    text: shown,
  }),
};
