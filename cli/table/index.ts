import type { Group } from "../command.ts";
import { rows } from "./read.ts";
import { append, remove, update } from "./write.ts";

export const table: Group = { append, rows, update, delete: remove };
