import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Uuid } from "../schema.ts";

/** Without a mount, they are for every mount that the account talks to. */
const Whose = { accountId: Type.String(), mountId: Nullable(Uuid) };

export const InstructionsBegun = event("instructions.begun", { structure: Whose });

export const InstructionsSet = event("instructions.set", {
  structure: { ...Whose, authorId: Type.String() },
  content: { text: Type.String() },
});

/** It follows the removal of their mount. */
export const InstructionsErased = event("instructions.erased", {
  structure: { instructionsId: Type.String() },
  erases: ({ instructionsId }) => [{ subject: `instructions:${instructionsId}` }],
});
