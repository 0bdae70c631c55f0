import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { referencePages, SCHEMA_FOLDER } from "./reference.ts";

rmSync(SCHEMA_FOLDER, { recursive: true, force: true });
for (const [path, text] of Object.entries(referencePages)) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
