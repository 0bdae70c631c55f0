import type { Account } from "../../domain/account/state.ts";
import { Operator } from "../../domain/operator/state.ts";
import type { JsonObject } from "../../domain/schema.ts";
import type { Deciding } from "../operation.ts";
import { notify } from "../webhook/notify.ts";

/** The events that tell whoever supervises these accounts, each once, at their webhooks. */
export async function tellOperators(
  accounts: Account[],
  notice: { type: string; data: JsonObject },
  scope: Deciding,
) {
  const unbound = accounts.some(({ operatorId }) => operatorId === null);
  const admins = unbound ? await scope.world.find(Operator, { admin: true }) : [];
  const ids = new Set([
    ...accounts.flatMap(({ operatorId }) => operatorId ?? []),
    ...admins.map(({ id }) => id),
  ]);
  return (await Promise.all([...ids].map((id) => notify(id, notice, scope)))).flat();
}
