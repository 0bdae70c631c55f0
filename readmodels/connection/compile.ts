import Type, { type Static, type TObject } from "typebox";
import type { Manifest } from "../../domain/agent/manifest.ts";
import { Connection } from "../../domain/connection/state.ts";
import { idIn, type Mount } from "../../domain/mount/state.ts";
import { Nullable } from "../../domain/schema.ts";
import type { World } from "../scope.ts";

const Slot = { name: Type.String(), purpose: Nullable(Type.String()) };
const Reason = Type.Enum(["not-bound", "connection-deleted", "connection-disabled"]);
const Bound = Type.Array(Type.Object({ ...Slot, connection: Type.String() }));
const Unbound = Type.Array(Type.Object({ ...Slot, required: Type.Boolean(), reason: Reason }));

export const CompiledConnections = {
  connectionBindings: Type.Optional(Bound),
  unboundConnectionBindings: Type.Optional(Unbound),
};

/** What fills each connection slot of a mount, or why nothing does. */
export async function compileConnections(
  mount: Mount,
  { connectionBindings: slots = [] }: Manifest,
  world: World,
): Promise<Static<TObject<typeof CompiledConnections>>> {
  if (slots.length === 0) return {};
  const held = await world.find(Connection, { ownerId: mount.ownerId, teamId: mount.teamId });
  const bound: Static<typeof Bound> = [];
  const unbound: Static<typeof Unbound> = [];
  for (const { name, purpose = null, required = false } of slots) {
    const id = idIn(mount.connectionSlots, name);
    const connection = held.find((each) => each.id === id);
    const reason = connection ? "connection-disabled" : id ? "connection-deleted" : "not-bound";
    if (connection && !connection.disabledAt) bound.push({ name, connection: connection.name, purpose });
    else unbound.push({ name, required, purpose, reason });
  }
  return { connectionBindings: bound, unboundConnectionBindings: unbound };
}
