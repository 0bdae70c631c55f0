import { nameOf } from "../ui/format.ts";

interface Acting {
  account_id: string | null;
  account_alias: string | null;
  operator?: string | null;
  actor?: string;
}

/** Who acted. A person is never shown as their account alone. */
export function whoDid({ account_id, account_alias, operator, actor }: Acting): string {
  const account = account_id && nameOf({ agent_id: account_id, alias: account_alias });
  const person = operator ?? (actor === "operator" && "a person");
  if (person) return account ? `${person}, for ${account}` : person;
  return (
    account ?? (actor === "guest" ? "someone with a link" : actor === "cli" ? "no account" : "the server")
  );
}
