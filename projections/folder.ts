import { Folder } from "../domain/folder/state.ts";
import { folders } from "../readmodels/folder/tables.ts";
import { keep } from "./projection.ts";

export const folderProjections = [keep(Folder, folders)];
