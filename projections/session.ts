import { Session } from "../domain/session/state.ts";
import { sessions } from "../readmodels/session/tables.ts";
import { keep } from "./projection.ts";

export const sessionProjections = [keep(Session, sessions)];
