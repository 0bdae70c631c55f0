import { isCallable } from "../../domain/connection/guards.ts";
import { type CallRequest, draftRequest, Wanted } from "../../domain/connection/request.ts";
import { Connection } from "../../domain/connection/state.ts";
import { mayCauseEffects } from "../../domain/effect/guards.ts";
import { refuse } from "../../domain/errors.ts";
import { enforce, heldOnPart } from "../../domain/guard.ts";
import { idIn, type Mount } from "../../domain/mount/state.ts";
import { Fields, Reference } from "../../domain/schema.ts";
import { connectionSubject } from "../../readmodels/connection/subject.ts";
import { MountReference, mountSubject } from "../../readmodels/mount/subject.ts";
import type { Scope, World } from "../../readmodels/scope.ts";
import { widen } from "../../readmodels/subject.ts";
import { admit } from "../effect/admit.ts";
import { carryOut } from "../effect/carry-out.ts";
import { write } from "../operation.ts";
import { CallResult, connectionCall, lentIds } from "./send.ts";

/** A call has two ends, and `explain` is asked about one of them. */
type End = { mount: Mount } | { connection: Connection };

const idOf = (end: End) => ("mount" in end ? end.mount : end.connection).id;

const guards = [
  ...mayCauseEffects.map((guard) => heldOnPart((end: End) => ("mount" in end ? end : undefined), guard)),
  ...isCallable.map((guard) =>
    heldOnPart((end: End) => ("mount" in end ? undefined : end.connection), guard),
  ),
];

async function lentTo(mount: Mount, name: string, world: World): Promise<Connection> {
  const lent = await Promise.all(lentIds(mount).map((id) => world.get(Connection, id)));
  const named = lent.filter((each) => each?.name === name);
  const inSlot = lent.find((each) => each && each.id === (idIn(mount.connectionSlots, name) ?? name));
  const connection = named.find((each) => !each?.disabledAt) ?? inSlot ?? named[0];
  if (connection) return connection;
  throw refuse("CONNECTION_NOT_GRANTED", `The mount has not been granted a connection ${name}.`);
}

/** A call as it would be sent. What is `wanted` is read only once there is a connection to send it through. */
export async function callThrough(
  mount: Mount,
  name: string,
  wanted: () => Parameters<typeof draftRequest>[1],
  scope: Scope,
): Promise<CallRequest> {
  const connection = await lentTo(mount, name, scope.world);
  enforce(isCallable, connection, scope);
  return { connectionId: connection.id, ...draftRequest(connection.upstream, wanted()) };
}

export const call = write({
  name: "connection.call",
  summary: "Call an API through a connection that a mount has been granted. Its status is in the answer.",
  routes: ["POST /v0/mounts/:mount/connection-call"],
  access: "account",
  input: Fields({
    mount: MountReference,
    connection: Reference("A connection's name or id, or its slot."),
    ...Wanted,
  }),
  output: CallResult,
  on: {
    mount: widen(mountSubject, {
      load: async (mount): Promise<End> => ({ mount }),
      id: idOf,
    }),
    connection: widen(connectionSubject, {
      load: async (connection): Promise<End> => ({ connection }),
      id: idOf,
    }),
  },
  guards,
  effectOf: (end) => ("mount" in end ? end.mount : undefined),
  explains: ["connection"],
  async decide({ input, subject }, scope) {
    // The mount is always given, and comes first.
    const { mount } = subject as { mount: Mount };
    const request = await callThrough(mount, input.connection, () => input, scope);
    return admit(connectionCall, { mount, request }, scope);
  },
  present: carryOut(connectionCall),
});
