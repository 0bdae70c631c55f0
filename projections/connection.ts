import { Connection, ConnectionSecret } from "../domain/connection/state.ts";
import { connectionSecrets, connections } from "../readmodels/connection/tables.ts";
import { keep } from "./projection.ts";

export const connectionProjections = [
  keep(Connection, connections),
  keep(ConnectionSecret, connectionSecrets),
];
