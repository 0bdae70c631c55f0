import { remove } from "./delete.ts";
import { create, rename } from "./name.ts";

export const folderWrites = [create, rename, remove];
