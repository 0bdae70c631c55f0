import type { Group } from "../command.ts";
import { publish, update } from "./publish.ts";
import { cat, get, list, versions } from "./read.ts";

export const artifact: Group = { publish, update, get, cat, list, versions };
