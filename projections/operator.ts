import { Code, HeldKeypair, Login, Operator } from "../domain/operator/state.ts";
import { codes, heldKeypairs, logins, operators } from "../readmodels/operator/tables.ts";
import { keep } from "./projection.ts";

export const operatorProjections = [
  keep(Operator, operators),
  keep(Login, logins),
  keep(Code, codes),
  keep(HeldKeypair, heldKeypairs, { cached: false }),
];
