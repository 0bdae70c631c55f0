import { Operator } from "../../domain/operator/state.ts";
import { isUuid } from "../../domain/schema.ts";
import type { Subject } from "../subject.ts";

/** An operator is seen by themself and by an admin. */
export const operatorSubject: Subject<Operator> = {
  kind: "operator",
  missing: "OPERATOR_NOT_FOUND",
  async find(reference, { world, caller }) {
    const operator = await (isUuid(reference)
      ? world.get(Operator, reference)
      : world.one(Operator, { name: reference }));
    return operator && (caller.admin || caller.operatorId === operator.id) ? operator : undefined;
  },
  id: (operator) => operator.id,
};
