import type { Db } from "../../../readmodels/scope.ts";
import type { EventLog } from "../event-log.ts";

export function eventStoreLog(_url: string, _logId: string, _pool: Db): EventLog {
  throw new Error("todo");
}
