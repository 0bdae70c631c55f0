import type { Client } from "../client/client.ts";
import { Failed } from "../client/failed.ts";

/** The schedule, if that is what the id given to a command of `rip task` names. */
export const scheduleNamed = (client: Client, id: string) =>
  client.call("schedule.show", { id }).catch((error) => {
    if (error instanceof Failed && error.envelope.error === "NOT_FOUND") return undefined;
    throw error;
  });
