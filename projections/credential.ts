import { Credential } from "../domain/credential/state.ts";
import { credentials } from "../readmodels/credential/tables.ts";
import { keep } from "./projection.ts";

export const credentialProjections = [keep(Credential, credentials)];
