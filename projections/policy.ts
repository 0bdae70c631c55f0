import { Policy } from "../domain/policy/state.ts";
import { policies } from "../readmodels/policy/tables.ts";
import { keep } from "./projection.ts";

export const policyProjections = [keep(Policy, policies)];
