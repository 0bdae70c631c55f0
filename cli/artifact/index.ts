import type { Group } from "../command.ts";
import { cat } from "../file/cat.ts";
import { download } from "../file/download.ts";
import { upload } from "../file/upload.ts";
import { shareArtifact } from "../share/issue.ts";
import { inspectArtifact } from "../surface/inspect.ts";
import { artifactTeam } from "../team/artifact.ts";
import { comment, comments } from "../thread/comments.ts";
import { remove, removeVersion } from "./delete.ts";
import { diff } from "./diff.ts";
import { fork } from "./fork.ts";
import { list, starred, stats } from "./list.ts";
import { archive, star, unarchive, unstar } from "./mark.ts";
import { bulk, move } from "./move.ts";
import { patch } from "./patch.ts";
import { publish, update } from "./publish.ts";
import { get, versions } from "./read.ts";

export const artifact: Group = {
  publish,
  upload,
  update,
  patch,
  get,
  cat,
  inspect: inspectArtifact,
  download,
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
  comment,
  comments,
  share: shareArtifact,
  team: { summary: "Share an artifact with teams, or take it back.", load: async () => artifactTeam },
  delete: remove,
  "delete-version": removeVersion,
};
