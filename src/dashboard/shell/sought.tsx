import { useQuery } from "@tanstack/react-query";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { useLocation } from "wouter";
import { useSupervised } from "../api/accounts.ts";
import { Refused } from "../api/call.ts";
import { actAs, useSession } from "../api/session.ts";
import { nameOf } from "../ui/format.ts";
import { type Answer, Empty, hasFailed, Loading } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";

/** How many of an operator's accounts are asked, one after another. */
const MOST_ASKED = 100;

interface SoughtProps<Data> {
  from: Answer<Data>;
  /** The same read, as another account. */
  as(account: string): Promise<unknown>;
  children(data: Data): ReactNode;
}

/** `Loaded` for what a page is about. An address does not say whose it is, so an operator's other accounts are tried. */
export function Sought<Data>({ from, as, children }: SoughtProps<Data>) {
  const session = useSession();
  const [path] = useLocation();
  const supervised = useSupervised().data;
  const hidden =
    !!session?.operator && !from.data && from.error instanceof Refused && from.error.status === 404;
  const elsewhere = useQuery({
    queryKey: ["sought", path, session],
    enabled: hidden && !!supervised,
    staleTime: "static",
    gcTime: 0,
    async queryFn() {
      const others = supervised?.filter(({ agent_id }) => agent_id !== session?.account?.agent_id) ?? [];
      for (const account of others.slice(0, MOST_ASKED)) {
        if (!(await as(account.agent_id).catch(() => false))) continue;
        toast(`Switched to ${nameOf(account)}, which can see this.`);
        actAs(account);
        return true;
      }
      return false;
    },
  });
  if (!hasFailed(from)) return from.data === undefined ? <Loading /> : children(from.data);
  if (hidden && elsewhere.data !== false) return <Loading />;
  const anonymous = from.error instanceof Refused && from.error.code === "UNAUTHORIZED";
  return (
    <Page title="Not available">
      <Empty icon={Lock} title={anonymous ? "This needs a share link." : `${from.error?.message}`}>
        {!session && "If it belongs to one of your accounts, sign in to see it."}
      </Empty>
    </Page>
  );
}
