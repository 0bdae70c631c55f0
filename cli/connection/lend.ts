import { refuse } from "../../domain/errors.ts";
import type { Output } from "../client/operations.ts";
import { command, type Result, text } from "../command.ts";
import { inlineJson } from "../files.ts";
import { pairsOf } from "../flags.ts";
import { mountDetails } from "../mount/read.ts";
import { required } from "../parse.ts";
import { details } from "../render.ts";

export const connectionPairs = (given: string[] | undefined) =>
  pairsOf(given, { flag: "connection", form: "slot=name", code: "INVALID_CONNECTION_BINDING" });

export const mountGrants = command({
  summary: "Replace the set of connections that a mount may call.",
  example: `rip agent mount-grants office-hours --connections '["crm"]'`,
  args: ["mount"],
  flags: { connections: text("json", "An array of names. An empty one takes every grant back.") },
  prints: "text",
  async run({ args: { mount }, flags, client }) {
    const names = await inlineJson(required(flags.connections, "connections"), "connections").catch(
      () => undefined,
    );
    if (Array.isArray(names) && names.every((name) => typeof name === "string"))
      return client.call("agent.mount-grants", { mount, grantedConnections: names });
    throw refuse("INVALID_GRANTS", "--connections must be a JSON array of names.");
  },
  text: ({ imprintSlug, grantedConnections }) =>
    `Granted to ${imprintSlug}: ${grantedConnections.join(", ") || "nothing"}`,
});

type Slotted = Output<"agent.mount-connection" | "agent.unbind-connection">;

export const mountConnection = command({
  summary: "Fill one of a mount's connection slots, as slot=name, or empty it.",
  example: "rip agent mount-connection office-hours leads=crm",
  args: ["mount", "binding?"],
  flags: { unbind: text("slot", "Empty this slot. The connection stays as it is.") },
  prints: "text",
  run({ args: { mount, binding }, flags: { unbind }, client }): Promise<Result<Slotted>> {
    if (unbind && !binding) return client.call("agent.unbind-connection", { mount, slot: unbind });
    const [, slot, connection] = /^([^=]+)=(.+)$/.exec(binding ?? "") ?? [];
    if (slot && connection && !unbind)
      return client.call("agent.mount-connection", { mount, slot, connection });
    throw refuse("INVALID_CONNECTION_BINDING", "Give either slot=name or --unbind <slot>.");
  },
  text: (data) =>
    "unbound" in data
      ? `Emptied the slot ${data.unbound}.`
      : details(`Mount of ${data.imprintSlug}`, mountDetails(data)),
});
