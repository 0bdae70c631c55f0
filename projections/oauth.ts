import { Grant } from "../domain/oauth/state.ts";
import { grants } from "../readmodels/oauth/tables.ts";
import { keep } from "./projection.ts";

export const oauthProjections = [keep(Grant, grants)];
