import Type from "typebox";
import { event } from "../event.ts";
import { Line } from "../schema.ts";
import { oneLine } from "../text.ts";

export const Reason = Line(500);

/** Why a command was given, for the audit. It evolves nothing, so it outlasts whatever it was about. */
export const ReasonGiven = event("reason.given", { structure: {}, content: { reason: Type.String() } });

export const because = (reason: string) => ReasonGiven.of({ reason: oneLine("reason", reason) });
