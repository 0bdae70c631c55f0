import { input, refine } from "./brief.ts";
import { claim } from "./claim.ts";
import { create } from "./create.ts";
import { ask, complete, fail, heartbeat } from "./finish.ts";
import { load } from "./load.ts";
import { outcome } from "./outcome.ts";
import { cancel, pause, reopen, resume, retry } from "./steer.ts";

export const taskWrites = [
  create,
  refine,
  input,
  pause,
  resume,
  cancel,
  retry,
  reopen,
  outcome,
  claim,
  load,
  heartbeat,
  ask,
  complete,
  fail,
];
