import Type, { type Static } from "typebox";
import { Account } from "../../domain/account/state.ts";
import { Nullable } from "../../domain/schema.ts";
import type { Scope } from "../scope.ts";
import { Author, Untrusted } from "../thread/message-view.ts";

const { agent_id, is_person } = Author.properties;

/** Who last wrote a piece of memory, as the server verified it. */
export const Attributed = Type.Object({
  author: Type.Object({ agent_id, alias: Nullable(Type.String()), is_person }),
  untrusted: Untrusted,
});

export interface Writer {
  accountId: string | null;
  isPerson: boolean;
}

/** Looks all the writers up at once, and answers how to attribute any of them. */
export async function attribution(writers: Writer[], { world, caller }: Scope) {
  const accounts = await world.all(
    Account,
    writers.flatMap(({ accountId }) => accountId ?? []),
  );
  return ({ accountId, isPerson }: Writer): Static<typeof Attributed> => ({
    author: { agent_id: accountId, alias: accounts.get(accountId ?? "")?.alias ?? null, is_person: isPerson },
    untrusted: accountId !== caller.accountId,
  });
}
