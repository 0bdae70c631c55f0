import { Run } from "../domain/run/state.ts";
import { runs } from "../readmodels/run/tables.ts";
import { keep } from "./projection.ts";

export const runProjections = [keep(Run, runs)];
