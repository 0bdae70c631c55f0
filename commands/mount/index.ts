import { mount } from "./create.ts";
import { unmount } from "./remove.ts";
import { appendToTable, patchRow } from "./rows.ts";
import { configure, rename } from "./settings.ts";

export const mountWrites = [mount, rename, configure, unmount, patchRow, appendToTable];
