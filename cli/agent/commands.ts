import type { Group } from "../command.ts";
import { install, starters } from "./install.ts";
import { publishToggle, remove, setDisplay, setFeatured, unpublish } from "./manage.ts";
import { publish, validate } from "./publish.ts";
import { artifacts, browse, list, show } from "./read.ts";
import { fork, init } from "./scaffold.ts";

export const manifestCommands: Group = {
  starters,
  install,
  init,
  validate,
  publish,
  list,
  show,
  artifacts,
  browse,
  fork,
  unpublish,
  "publish-toggle": publishToggle,
  "set-featured": setFeatured,
  "set-display": setDisplay,
  delete: remove,
};
