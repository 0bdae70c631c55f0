import { text } from "../command.ts";

export const at = text(
  "position|time",
  "As it stood at a position in the log, an ISO time, or a duration ago such as 2h.",
);
