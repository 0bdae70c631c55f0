import { load } from "./load.ts";
import { record } from "./record.ts";

export const sessionWrites = [load, record];
