import type { Group } from "../command.ts";
import { mountCommands } from "../mount/index.ts";
import { sessionCommands } from "../session/index.ts";
import { publish } from "./publish.ts";

export const agent: Group = { publish, ...mountCommands, ...sessionCommands };
