import { Theme } from "../domain/theme/state.ts";
import { themes } from "../readmodels/theme/tables.ts";
import { keep } from "./projection.ts";

export const themeProjections = [keep(Theme, themes)];
