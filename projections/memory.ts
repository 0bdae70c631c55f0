import { Memory } from "../domain/memory/state.ts";
import { memories } from "../readmodels/memory/tables.ts";
import { keep } from "./projection.ts";

export const memoryProjections = [keep(Memory, memories)];
