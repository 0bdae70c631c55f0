import { end } from "./end.ts";
import { load } from "./load.ts";
import { record } from "./record.ts";
import { rewrite } from "./rewrite.ts";

export const sessionWrites = [load, record, rewrite, end];
