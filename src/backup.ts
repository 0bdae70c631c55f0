// What the CLI loads for work on a store's files.
export { saveBackup } from "./backup/create.ts";
export { restoreBackup } from "./backup/restore.ts";
export { locate } from "./offline.ts";
export { locationOf } from "./settings.ts";
export { syncPath } from "./store/sync.ts";
export { rotateMasterKey } from "./vault/rotate.ts";
