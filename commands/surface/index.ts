import { promote, remove, setDefault } from "./lifecycle.ts";
import { publish, restore, update } from "./revise.ts";
import { append, patch, saveVersion } from "./sdk.ts";
import { promoteToImprint } from "./stage.ts";
import { validate } from "./validate.ts";

export const surfaceWrites = [
  publish,
  update,
  restore,
  validate,
  promote,
  setDefault,
  promoteToImprint,
  remove,
  patch,
  append,
  saveVersion,
];
