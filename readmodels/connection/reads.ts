import Type from "typebox";
import { Connection } from "../../domain/connection/state.ts";
import { Fields } from "../../domain/schema.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { assertInTeam, connectionSubject, holderNamed, InTeam, OneConnection } from "./subject.ts";
import { ConnectionView, connectionView } from "./view.ts";

const list = read({
  name: "connection.list",
  summary: "List your connections, or a team's.",
  routes: ["GET /v0/teams/:team/connections", "GET /v0/connections"],
  access: "account",
  input: Fields({ ...InTeam, include_disabled: Type.Optional(Type.Boolean()) }),
  output: Type.Array(ConnectionView),
  async handle({ team, include_disabled }, scope) {
    const found = await scope.world.find(Connection, await holderNamed(team, scope));
    return found
      .filter(({ disabledAt }) => include_disabled || !disabledAt)
      .sort((one, other) => one.id.localeCompare(other.id))
      .map((connection) => connectionView(connection, scope.now));
  },
});

const get = read({
  name: "connection.get",
  summary: "Show a connection, without its secret.",
  routes: ["GET /v0/teams/:team/connections/:connection", "GET /v0/connections/:connection"],
  access: "account",
  input: Fields(OneConnection),
  output: ConnectionView,
  async handle(input, scope) {
    const connection = await resolve(connectionSubject, input.connection, scope);
    await assertInTeam(connection, input.team, scope);
    return connectionView(connection, scope.now);
  },
});

export const connectionReads = [list, get];
