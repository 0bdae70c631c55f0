import { list } from "./list.ts";
import { show, watch } from "./show.ts";

export const taskReads = [list, show, watch];
