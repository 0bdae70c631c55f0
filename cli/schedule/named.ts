import { codeOf } from "../client/attempt.ts";
import type { Client } from "../client/client.ts";

/** The schedule, if that is what the id given to a command of `rip task` names. */
export const scheduleNamed = (client: Client, id: string) =>
  client.call("schedule.show", { id }).catch((error) => {
    if (codeOf(error) === "NOT_FOUND") return undefined;
    throw error;
  });
