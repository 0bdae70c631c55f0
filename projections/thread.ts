import { Message, Thread } from "../domain/thread/state.ts";
import { messages, threads } from "../readmodels/thread/tables.ts";
import { keep } from "./projection.ts";

export const threadProjections = [keep(Thread, threads), keep(Message, messages, { cached: false })];
