import Type from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import { ConnectionSlotSet, ConnectionsGranted } from "../../domain/mount/events.ts";
import { type DeployedMount, managesMount } from "../../domain/mount/rights.ts";
import { idIn, type Mount } from "../../domain/mount/state.ts";
import { Fields, Line } from "../../domain/schema.ts";
import { activeNamed } from "../../readmodels/connection/subject.ts";
import { deployedMountSubject, MountReference, mountSubject } from "../../readmodels/mount/subject.ts";
import { MountView, showingMount } from "../../readmodels/mount/view.ts";
import type { World } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

const Name = Line(200);

export const ConnectionsBySlot = Type.Record(Type.String(), Name, { maxProperties: 100 });

/** A mount keeps ids, so that a later connection of the same name inherits no grant. */
async function idOf(mount: Mount, name: string, world: World): Promise<string> {
  const connection = await activeNamed(world, mount, name);
  if (connection) return connection.id;
  throw refuse(
    "UNKNOWN_CONNECTION",
    `${mount.teamId ? "The mount's team has" : "You have"} no active connection ${name}.`,
  );
}

export async function bindConnections(
  mount: DeployedMount,
  wanted: Record<string, string> | undefined,
  world: World,
) {
  const events = [];
  for (const [slot, name] of Object.entries(wanted ?? {})) {
    if (!mount.agent.manifest.connectionBindings?.some((each) => each.name === slot))
      throw invalid(
        ["connectionBindings", slot],
        `is not a slot of ${mount.agentSlug}`,
        "INVALID_CONNECTION_BINDING",
      );
    events.push(
      ConnectionSlotSet.of({ mountId: mount.id, slot, connectionId: await idOf(mount, name, world) }),
    );
  }
  return events;
}

export const grant = write({
  name: "agent.mount-grants",
  summary: "Replace the set of connections that a mount may call.",
  routes: ["PUT /v0/mounts/:mount/granted-connections"],
  access: "account",
  input: Fields({ mount: MountReference, grantedConnections: Type.Array(Name, { maxItems: 100 }) }),
  output: Type.Object({ ...MountView.properties, grantedConnections: Type.Array(Type.String()) }),
  on: { mount: mountSubject },
  guards: [managesMount],
  async decide({ input, subject: mount }, { world }) {
    const names = [...new Set(input.grantedConnections)];
    const connectionIds = await Promise.all(names.map((name) => idOf(mount, name, world)));
    return {
      events: [ConnectionsGranted.of({ mountId: mount.id, connectionIds })],
      answer: async () => ({ ...(await showingMount(mount.id, world)()), grantedConnections: names }),
    };
  },
});

export const bind = write({
  name: "agent.mount-connection",
  summary: "Fill one of a mount's connection slots, which lets the mount call that connection.",
  routes: ["PUT /v0/mounts/:mount/connection-bindings/:slot"],
  access: "account",
  input: Fields({ mount: MountReference, slot: Name, connection: Name }),
  output: MountView,
  on: { mount: deployedMountSubject },
  guards: [managesMount],
  decide: async ({ input: { slot, connection }, subject: mount }, { world }) => ({
    events: await bindConnections(mount, { [slot]: connection }, world),
    answer: showingMount(mount.id, world),
  }),
});

export const unbind = write({
  name: "agent.unbind-connection",
  summary: "Empty one of a mount's connection slots. The connection stays as it is.",
  routes: ["DELETE /v0/mounts/:mount/connection-bindings/:slot"],
  access: "account",
  input: Fields({ mount: MountReference, slot: Name }),
  output: Type.Object({ mountId: Type.String(), unbound: Type.String() }),
  on: { mount: mountSubject },
  guards: [managesMount],
  decide: ({ input: { slot }, subject: { id: mountId, connectionSlots } }) => ({
    events: idIn(connectionSlots, slot) ? [ConnectionSlotSet.of({ mountId, slot, connectionId: null })] : [],
    answer: () => ({ mountId, unbound: slot }),
  }),
});
