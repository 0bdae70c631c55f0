import { refuse } from "../../domain/errors.ts";
import { plural } from "../../domain/text.ts";
import type { AgentView } from "../../readmodels/agent/view.ts";
import { command, list, text, toggle } from "../command.ts";
import { lines } from "../render.ts";
import { agentText } from "./read.ts";

export function weightIn(given: string): number | null {
  if (given === "clear" || given === "null") return null;
  if (/^-?\d{1,7}$/.test(given)) return Number(given);
  throw refuse("INVALID_FEATURED", `${JSON.stringify(given)} is not a weight.`);
}

const changesAgent = { prints: "text" as const, text: (agent: AgentView) => agentText(agent) };

export const unpublish = command({
  summary: "Take an agent out of the listing. Strangers keep their mounts, but cannot load them.",
  example: "rip agent unpublish office-hours",
  args: ["agent"],
  run: ({ args, client }) => client.call("agent.set-listing", { ...args, isPublished: false }),
  ...changesAgent,
});

export const publishToggle = command({
  summary: "List an agent that is not listed, or unlist one that is.",
  example: "rip agent publish-toggle office-hours",
  args: ["agent"],
  async run({ args, client }) {
    const { id, isPublished } = (await client.call("agent.show", args)).data;
    return client.call("agent.set-listing", { agent: id, isPublished: !isPublished });
  },
  ...changesAgent,
});

export const setFeatured = command({
  summary: "Set an agent's weight in the listing, or `clear` it.",
  example: "rip agent set-featured office-hours 10",
  args: ["agent", "weight"],
  run: ({ args: { agent, weight }, client }) =>
    client.call("agent.set-listing", { agent, isFeatured: weightIn(weight) }),
  ...changesAgent,
});

export const setDisplay = command({
  summary: "Change how an agent is described, without making a version.",
  example: "rip agent set-display office-hours --tagline 'Find the weak spot'",
  args: ["agent"],
  flags: {
    "display-name": text("name", "Its name."),
    tagline: text("text", "One line about it."),
    description: text("text", "What it does."),
    capability: list("text", "What it can do. These replace the whole list."),
  },
  run: ({ args, flags: { "display-name": displayName, capability: capabilities, ...rest }, client }) =>
    client.call("agent.set-display", { ...args, displayName, capabilities, ...rest }),
  ...changesAgent,
});

export const remove = command({
  summary: "Erase an agent for good, with its shared memory and your mounts of it.",
  example: "rip agent delete office-hours --force --keep-outputs",
  args: ["agent"],
  flags: {
    force: toggle("Do not ask first."),
    "keep-outputs": toggle("Keep the outputs of its sessions, as ordinary artifacts."),
  },
  prints: "text",
  async run({ args: { agent }, flags, client }) {
    if (!flags.force) {
      const { ask } = await import("../operator/terminal.ts");
      const typed = process.stdin.isTTY && (await ask(`This cannot be undone. Type ${agent} to go on: `));
      if (typed !== agent) throw refuse("CONFIRMATION_REQUIRED", `Deleting ${agent} was not confirmed.`);
    }
    return client.call("agent.delete", { agent, keepOutputs: flags["keep-outputs"] });
  },
  text: ({ slug, unmounted, detached }) =>
    lines(
      `Deleted ${slug} and ${plural(unmounted, "mount")}`,
      detached > 0 && `Detached ${plural(detached, "mount")} of other people's`,
    ),
});
