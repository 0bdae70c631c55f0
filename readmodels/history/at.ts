import Type from "typebox";
import type { Entity, Identified } from "../../domain/entity.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { pastTime } from "../../domain/time.ts";
import type { Scope } from "../scope.ts";
import { stateAt } from "./recollection.ts";

/** The input field of any read that can answer from the past. */
export const At = Type.Optional(
  Type.String({
    maxLength: 40,
    description:
      "Answer as things stood at a position in the log, an ISO time, or a duration ago such as `2h`.",
  }),
);

export async function positionOf(at: string, { history, now }: Scope): Promise<number> {
  if (!/^\d+$/.test(at)) return history.positionAt(pastTime("at", at, now));
  if (Number(at) > history.head()) throw invalid("at", `is past the end of the log, at ${history.head()}`);
  return Number(at);
}

/** What `present` was at a position. The caller's right to it is the one that they have today. */
export async function asItStood<State extends Identified>(
  entity: Entity<State>,
  present: Identified,
  position: number,
  { history }: Scope,
): Promise<State> {
  const state = await stateAt(history, entity, present.id, position);
  if (state) return state;
  throw refuse("NOT_FOUND", `The ${entity.kind} ${present.id} did not exist yet at position ${position}.`);
}
