import { archive, unarchive } from "./archive.ts";
import { bulk } from "./bulk.ts";
import { remove, removeVersion } from "./delete.ts";
import { fork } from "./fork.ts";
import { patch } from "./patch.ts";
import { publish } from "./publish.ts";
import { redactVersion } from "./redact.ts";
import { star, unstar } from "./star.ts";
import { update } from "./update.ts";

export const artifactWrites = [
  publish,
  update,
  patch,
  fork,
  archive,
  unarchive,
  star,
  unstar,
  bulk,
  remove,
  removeVersion,
  redactVersion,
];
