import Type, { type Static } from "typebox";
import { Uuid } from "../schema.ts";

/** Each may do all that those before it may. */
export const ROLES = ["viewer", "editor", "admin"] as const;

export const Role = Type.Enum([...ROLES]);
export type Role = Static<typeof Role>;

export const Ownership = Type.Enum(["owned", "linked"]);
export type Ownership = Static<typeof Ownership>;

/** The mount in whose session a note was written. */
export const Source = Type.Object({ mountId: Uuid, agentSlug: Type.String() });
export type Source = Static<typeof Source>;
