import Type from "typebox";
import { refuse } from "./errors.ts";
import { Count } from "./schema.ts";

export const ExpectedRevision = Type.Optional(Count);

/** Keeps one writer from overwriting, unseen, what another has just written. */
export function assertRevision({ revision }: { revision: number }, expected: number | undefined): void {
  if (expected === undefined || expected === revision) return;
  throw refuse("REVISION_CONFLICT", `Expected revision ${expected}, but it is at revision ${revision}.`, {
    current_revision: revision,
  });
}
