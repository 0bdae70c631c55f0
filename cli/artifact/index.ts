import type { Group } from "../command.ts";
import { remove, removeVersion } from "./delete.ts";
import { diff } from "./diff.ts";
import { fork } from "./fork.ts";
import { list, starred, stats } from "./list.ts";
import { archive, star, unarchive, unstar } from "./mark.ts";
import { bulk, move } from "./move.ts";
import { patch } from "./patch.ts";
import { publish, update } from "./publish.ts";
import { cat, get, versions } from "./read.ts";

export const artifact: Group = {
  publish,
  update,
  patch,
  get,
  cat,
  list,
  versions,
  diff,
  fork,
  move,
  archive,
  unarchive,
  star,
  unstar,
  starred,
  bulk,
  stats,
  delete: remove,
  "delete-version": removeVersion,
};
