import Type, { type Static, type TSchema } from "typebox";
import { SubjectType } from "../../domain/inbox/events.ts";
import { Fields, Reference } from "../../domain/schema.ts";

export const Item = Fields({ subject_type: SubjectType, subject_id: Reference("Its id.") });
export type Item = Static<typeof Item>;

export const Items = <Each extends TSchema>(item: Each) => Type.Array(item, { minItems: 1, maxItems: 200 });
