import { secretFields } from "../domain/schema.ts";
import { type Access, Bytes, type Route } from "../readmodels/operation.ts";
import { catalog, type Operation } from "./catalog.ts";

/** As much of an operation as a client needs in order to call it. */
export interface WireOperation {
  kind: Operation["kind"];
  access: Access;
  routes: Route[];
  /** Its answer is bytes, not an envelope. */
  download?: true;
  /** The input fields that must not be saved in the clear. */
  secrets?: string[];
}

function wireForm({ kind, access, routes, input, output }: Operation): WireOperation {
  const secrets = secretFields(input);
  return {
    kind,
    access,
    routes,
    download: output === Bytes || undefined,
    secrets: secrets.length > 0 ? secrets : undefined,
  };
}

/** The catalog as plain data. The build puts it in the CLI, which so loads none of the engine. */
export const wireCatalog = Object.fromEntries(
  catalog.map((operation) => [operation.name, wireForm(operation)]),
);
