import type { Group } from "../command.ts";
import { inspectMount } from "./inspect.ts";
import { get, list, open, revisions } from "./read.ts";
import {
  promote,
  promoteToImprint,
  publish,
  remove,
  restore,
  setDefault,
  update,
  validate,
} from "./write.ts";

export const surface: Group = {
  publish,
  update,
  list,
  get,
  validate,
  open,
  promote,
  "set-default": setDefault,
  "promote-to-imprint": promoteToImprint,
  revisions,
  restore,
  delete: remove,
};

export const mount: Group = { inspect: inspectMount };
