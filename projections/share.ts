import { RevokedLink } from "../domain/share/state.ts";
import { revokedLinks } from "../readmodels/share/tables.ts";
import { keep } from "./projection.ts";

export const shareProjections = [keep(RevokedLink, revokedLinks)];
