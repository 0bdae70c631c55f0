import type { Group } from "../command.ts";
import { conversationCommands } from "../conversation/index.ts";
import { mountCommands } from "../mount/index.ts";
import { sessionCommands } from "../session/index.ts";
import { manifestCommands } from "./commands.ts";

export const agent: Group = {
  ...manifestCommands,
  ...mountCommands,
  ...sessionCommands,
  ...conversationCommands,
};
