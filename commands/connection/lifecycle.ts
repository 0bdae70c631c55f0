import Type from "typebox";
import { ConnectionDeleted, ConnectionDisabled, SecretRotated } from "../../domain/connection/events.ts";
import { isEnabled, managesConnection } from "../../domain/connection/guards.ts";
import { Connection } from "../../domain/connection/state.ts";
import { assertSecret } from "../../domain/connection/upstream.ts";
import { Fields, Secret, Uuid } from "../../domain/schema.ts";
import { TeamDeleted } from "../../domain/team/events.ts";
import { assertInTeam, connectionSubject, OneConnection } from "../../readmodels/connection/subject.ts";
import { ConnectionView, showingConnection } from "../../readmodels/connection/view.ts";
import { cascade } from "../cascade.ts";
import { write } from "../operation.ts";

export const rotate = write({
  name: "connection.rotate-secret",
  summary: "Replace a connection's secret, and erase the old one.",
  routes: [
    "POST /v0/teams/:team/connections/:connection/rotate-secret",
    "POST /v0/connections/:connection/rotate-secret",
  ],
  access: "account",
  input: Fields({ ...OneConnection, secret: Secret("The new key.") }),
  output: ConnectionView,
  on: { connection: connectionSubject },
  guards: [managesConnection, isEnabled],
  prepare: ({ secret }, { secrets }) => secrets.seal(secret),
  async decide({ input, subject, prepared: sealed }, scope) {
    await assertInTeam(subject, input.team, scope);
    assertSecret(input.secret, subject.upstream);
    return {
      events: [SecretRotated.of({ connectionId: subject.id, sealed })],
      answer: showingConnection(subject.id, scope),
    };
  },
});

export const disable = write({
  name: "connection.disable",
  summary: "Stop a connection for good, erase its secret and free its name.",
  routes: [
    "POST /v0/teams/:team/connections/:connection/disable",
    "POST /v0/connections/:connection/disable",
  ],
  access: "account",
  input: Fields(OneConnection),
  output: ConnectionView,
  on: { connection: connectionSubject },
  guards: [managesConnection],
  async decide({ input, subject }, scope) {
    await assertInTeam(subject, input.team, scope);
    const events = subject.disabledAt ? [] : [ConnectionDisabled.of({ connectionId: subject.id })];
    return { events, answer: showingConnection(subject.id, scope) };
  },
});

export const remove = write({
  name: "connection.rm",
  summary: "Erase a connection and its secret.",
  routes: ["DELETE /v0/teams/:team/connections/:connection", "DELETE /v0/connections/:connection"],
  access: "account",
  input: Fields(OneConnection),
  output: Type.Object({ id: Uuid, message: Type.String() }),
  on: { connection: connectionSubject },
  guards: [managesConnection],
  async decide({ input, subject }, scope) {
    await assertInTeam(subject, input.team, scope);
    return {
      events: [ConnectionDeleted.of({ connectionId: subject.id })],
      answer: () => ({ id: subject.id, message: `Deleted the connection ${subject.name}.` }),
    };
  },
});

export const connectionsGoWithTeam = cascade(TeamDeleted, async ({ teamId }, world) =>
  (await world.find(Connection, { teamId })).map(({ id }) => ConnectionDeleted.of({ connectionId: id })),
);
