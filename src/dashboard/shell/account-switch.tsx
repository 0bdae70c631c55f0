import { useEffect } from "react";
import { useLocation } from "wouter";
import { useSupervised } from "../api/accounts.ts";
import { actAs, type Session } from "../api/session.ts";
import { Select } from "../ui/form.tsx";
import { nameOf } from "../ui/format.ts";
import { sectionOf } from "./routes.ts";

export function AccountSwitch({ session: { operator, account } }: { session: Session }) {
  const [here, navigate] = useLocation();
  const supervised = useSupervised().data;
  const accounts = supervised ?? (account ? [account] : []);
  const gone = supervised && !supervised.some(({ agent_id }) => agent_id === account?.agent_id);
  useEffect(() => {
    if (gone && (account || supervised[0])) actAs(supervised[0]);
  }, [gone, account, supervised]);

  function choose(id: string) {
    // A page about one thing belongs to the account that was left, so the list of such things takes its place.
    navigate(sectionOf(here) ?? "/");
    actAs(accounts.find(({ agent_id }) => agent_id === id));
  }
  return (
    account && (
      <Select
        label="Account"
        value={account.agent_id}
        disabled={!operator}
        onChange={({ target }) => choose(target.value)}
      >
        {accounts.map((each) => (
          <option key={each.agent_id} value={each.agent_id}>
            {nameOf(each)}
          </option>
        ))}
      </Select>
    )
  );
}
