import { useQuery } from "@tanstack/react-query";
import { call, type Output } from "./call.ts";
import { keyOf } from "./queries.ts";
import { useSession } from "./session.ts";

export type Supervised = Output<"operator.accounts">["accounts"][number];

async function supervised(): Promise<Supervised[]> {
  const all: Supervised[] = [];
  for (let cursor: string | undefined; ; ) {
    const page: Output<"operator.accounts"> = await call("operator.accounts", { limit: 1000, cursor });
    all.push(...page.accounts);
    if (!page.next_cursor)
      return all.sort((a, b) => (a.alias ?? a.agent_id).localeCompare(b.alias ?? b.agent_id));
    cursor = page.next_cursor;
  }
}

/** Every account that the operator supervises, by name. It is never asked for in an account's own session. */
export function useSupervised() {
  const enabled = useSession()?.operator !== undefined;
  return useQuery({ queryKey: keyOf("operator.accounts", "all", null), queryFn: supervised, enabled });
}
