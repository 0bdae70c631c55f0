import { Probe, SeenItem, Submission, Toolset } from "../domain/tool/state.ts";
import { probes, seenItems, submissions, toolsets } from "../readmodels/tool/tables.ts";
import { keep } from "./projection.ts";

export const toolProjections = [
  keep(Probe, probes),
  keep(Toolset, toolsets),
  keep(Submission, submissions, { cached: false }),
  keep(SeenItem, seenItems, { cached: false }),
];
