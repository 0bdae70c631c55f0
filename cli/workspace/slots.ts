import { refuse } from "../../domain/errors.ts";
import { command, text } from "../command.ts";
import { pairsOf } from "../flags.ts";
import { mountDetails } from "../mount/read.ts";
import { details } from "../render.ts";

export const workspacePairs = (given: string[] | undefined) =>
  pairsOf(given, { flag: "workspace", form: "slot=workspace", code: "INVALID_WORKSPACE_BINDING" });

export const mountWorkspace = command({
  summary: "Fill one of a mount's workspace slots, as slot=workspace, or empty it.",
  example: "rip agent mount-workspace writer research=demand-hub",
  args: ["mount", "binding?"],
  flags: { unbind: text("slot", "Empty this slot. The workspace stays as it is.") },
  prints: "text",
  run({ args: { mount, binding }, flags: { unbind }, client }) {
    if (unbind && !binding) return client.call("agent.unbind-workspace", { mount, slot: unbind });
    const [, slot, workspace] = /^([^=]+)=(.+)$/.exec(binding ?? "") ?? [];
    if (slot && workspace && !unbind) return client.call("agent.mount-workspace", { mount, slot, workspace });
    throw refuse("INVALID_WORKSPACE_BINDING", "Give either slot=workspace or --unbind <slot>.");
  },
  text: (shown) => details(`Mount of ${shown.imprintSlug}`, mountDetails(shown)),
});
