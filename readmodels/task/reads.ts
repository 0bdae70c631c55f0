import { email, evidence } from "./evidence.ts";
import { download, file, readArtifact } from "./files.ts";
import { list } from "./list.ts";
import { queue } from "./queue.ts";
import { result, run, runs } from "./runs.ts";
import { show, watch } from "./show.ts";
import { usage } from "./usage.ts";

export const taskReads = [
  list,
  show,
  watch,
  queue,
  result,
  runs,
  run,
  evidence,
  email,
  file,
  readArtifact,
  download,
  usage,
];
