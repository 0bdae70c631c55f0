import { because, Reason } from "../../domain/audit/events.ts";
import { heldOnPart } from "../../domain/guard.ts";
import { hasItsAgent } from "../../domain/mount/rights.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { MountRebaselined } from "../../domain/policy/events.ts";
import { Fields } from "../../domain/schema.ts";
import { overseenMountSubject } from "../../readmodels/mount/overseen.ts";
import { deployed, MountReference } from "../../readmodels/mount/subject.ts";
import { MountView, showingMount } from "../../readmodels/mount/view.ts";
import { write } from "../operation.ts";

export const rebaseline = write({
  name: "rebaseline",
  summary: "Accept the present version of a mount's agent, which ends its drift.",
  routes: ["POST /v0/mounts/:mount/rebaseline"],
  access: "signed-in",
  input: Fields({ mount: MountReference, reason: Reason }),
  output: MountView,
  on: { mount: overseenMountSubject },
  guards: [heldOnPart((mount: Mount) => ({ mount }), hasItsAgent)],
  decide({ input: { reason }, subject: mount }, { world }) {
    const agentVersion = deployed(mount).agent.version;
    const events = [MountRebaselined.of({ mountId: mount.id, agentVersion }), because(reason)];
    return {
      events: agentVersion === mount.agentVersion ? [] : events,
      answer: showingMount(mount.id, world),
    };
  },
});
