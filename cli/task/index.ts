import type { Group } from "../command.ts";
import { create } from "./create.ts";
import { readCommands } from "./read.ts";
import { resultCommands } from "./results.ts";
import { steerCommands } from "./steer.ts";
import { workCommands } from "./work.ts";

export const task: Group = { create, ...readCommands, ...steerCommands, ...resultCommands, ...workCommands };
