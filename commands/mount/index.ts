import { mount } from "./create.ts";
import { rebaseline } from "./rebaseline.ts";
import { unmount } from "./remove.ts";
import { appendToTable, patchRow } from "./rows.ts";
import { configure, rename } from "./settings.ts";

export const mountWrites = [rebaseline, mount, rename, configure, unmount, patchRow, appendToTable];
