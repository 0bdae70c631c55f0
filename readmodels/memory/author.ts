import Type, { type Static } from "typebox";
import { Account } from "../../domain/account/state.ts";
import type { Version } from "../../domain/artifact/state.ts";
import { Nullable } from "../../domain/schema.ts";
import type { Scope } from "../scope.ts";
import { Author, Untrusted } from "../thread/message-view.ts";

const { agent_id, is_person } = Author.properties;

/** Who last wrote something, as the server verified it. */
export const Attributed = Type.Object({
  author: Type.Object({ agent_id, alias: Nullable(Type.String()), is_person }),
  untrusted: Untrusted,
});

export interface Writer {
  accountId: string | null;
  isPerson: boolean;
}

export const writerOf = ({ createdBy, actor }: Version): Writer => ({
  accountId: createdBy,
  isPerson: actor === "operator",
});

/** Looks all the writers up at once, and answers how to attribute any of them. */
export async function attribution(writers: Writer[], { world, caller }: Scope) {
  const accounts = await world.all(
    Account,
    writers.flatMap(({ accountId }) => accountId ?? []),
  );
  return ({ accountId, isPerson }: Writer): Static<typeof Attributed> => ({
    author: { agent_id: accountId, alias: accounts.get(accountId ?? "")?.alias ?? null, is_person: isPerson },
    untrusted: !accountId || accountId !== caller.accountId,
  });
}

export const attributed = async (writer: Writer, scope: Scope) =>
  (await attribution([writer], scope))(writer);
