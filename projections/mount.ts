import { Mount } from "../domain/mount/state.ts";
import { mounts } from "../readmodels/mount/tables.ts";
import { keep } from "./projection.ts";

export const mountProjections = [keep(Mount, mounts)];
