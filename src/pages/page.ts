import type { Static } from "typebox";
import { Refusal } from "../../domain/errors.ts";
import type { Catalog } from "../catalog.ts";
import type { Form } from "./forms.ts";
import type { View } from "./layout.ts";

/** Calls an operation as `bearer`, or else anonymously, and throws its refusal. The engine checks the input. */
export type Calls = <Name extends keyof Catalog>(
  name: Name,
  input: Partial<Static<Catalog[Name]["input"]>>,
  bearer?: string,
) => Promise<Static<Catalog[Name]["output"]>>;

/**
 * Pages set no cookie. A browser sends a host's cookies to every port on it, so an agent that listened on this
 * machine would be handed its operator's login. A login travels in the forms instead, which also leaves
 * another site's page with no authority to borrow.
 */
export interface Page {
  path: string;
  /** What a GET shows, and what a refused POST shows again. It changes nothing. */
  show(given: Form, call: Calls): View | Promise<View>;
  /** A URL is where the browser goes next. */
  submit(given: Form, call: Calls): Promise<View | URL>;
}

/** The login that a form carries, or a brief one for the name and password in it. */
export const loginIn = async ({ login, name, password }: Form, call: Calls) =>
  login ?? (await call("operator.login", { name, password, brief: true })).token;

/** Nothing, in place of the refusal of a credential that has run out. */
export function unlessEnded(error: unknown): undefined {
  if (error instanceof Refusal && error.status === 401) return undefined;
  throw error;
}
