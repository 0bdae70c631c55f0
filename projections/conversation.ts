import { Instructions } from "../domain/conversation/state.ts";
import { instructions } from "../readmodels/conversation/tables.ts";
import { keep } from "./projection.ts";

export const conversationProjections = [keep(Instructions, instructions)];
