import { useQuery } from "@tanstack/react-query";
import type { Input, OperationName } from "../api/call.ts";
import { EVERY_ACCOUNT, reading, useRead } from "../api/queries.ts";

/** The largest page that the lists give. */
const MOST = 200;

/** All that waits for a person, over every account of the session. */
export function useWaiting() {
  const candidates = useRead("candidates", { limit: MOST }, EVERY_ACCOUNT);
  const asking = useRead("task.list", { status: "needs_you", limit: MOST }, EVERY_ACCOUNT);
  const open = useRead("breakers", {}, EVERY_ACCOUNT);
  const data = candidates.data &&
    asking.data &&
    open.data && {
      proposals: candidates.data.proposals,
      tasks: asking.data.tasks,
      breakers: open.data.breakers,
      total: candidates.data.proposals.length + asking.data.tasks.length + open.data.breakers.length,
      more: !!(candidates.data.next_cursor || asking.data.next_cursor),
    };
  return { data, error: candidates.error ?? asking.error ?? open.error };
}

/** The whole of something in the queue. It is read again only when the queue gives another `version` of it. */
export function useWhole<Name extends OperationName>(name: Name, input: Input<Name>, version: unknown) {
  const { queryKey, queryFn } = reading(name, input, EVERY_ACCOUNT);
  return useQuery({ queryKey: [...queryKey, version], queryFn, staleTime: "static" });
}
