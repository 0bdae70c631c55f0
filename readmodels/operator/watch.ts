import sql from "sql-template-tag";
import { AccountRegistered } from "../../domain/account/events.ts";
import { OperatorJoined } from "../../domain/operator/events.ts";
import { PublisherApplied } from "../../domain/publisher/events.ts";
import { Fields } from "../../domain/schema.ts";
import { Bytes, read } from "../operation.ts";
import type { Listener, Scope } from "../scope.ts";
import { accountsOf } from "../task/grants.ts";
import { eventStream, HEARTBEAT_MS } from "../watch/stream.ts";
import { newsFor, refusalsOf, writesBy } from "../watch/topics.ts";

/** However busy the accounts are, a message stands for all that happened in this long. */
const REST_MS = 200;

const FOR_ADMINS = [AccountRegistered.type, PublisherApplied.type, OperatorJoined.type];

/** It reads no commit. It ends when `roll` hears that the operator may have other accounts than it began with. */
async function* rings(roll: Listener, scope: Scope) {
  const supervised = await scope.world.query<{ id: string }>(sql`select id from ${accountsOf(scope)} as own`);
  const listener = scope.listen([
    ...supervised.flatMap(({ id }) => [newsFor(id), writesBy(id), refusalsOf(id)]),
    ...(scope.caller.admin ? FOR_ADMINS : []),
  ]);
  try {
    yield `id: ${listener.position}\n\n`;
    while (!(await roll.next(REST_MS))) {
      const news = await listener.next(HEARTBEAT_MS);
      await listener.renew();
      const { position } = listener;
      yield `id: ${position}\n${news ? `data: ${JSON.stringify({ position })}\n` : ""}\n`;
    }
  } finally {
    listener.close();
  }
}

export const watch = read({
  name: "operator.watch",
  summary:
    "Stream, as server-sent events, the log's position whenever something concerns one of your accounts.",
  routes: ["GET /v0/operators/me/watch"],
  access: "operator",
  input: Fields({}),
  output: Bytes,
  async handle(_input, scope) {
    // Any listener of an operator's also hears of bindings.
    const roll = scope.listen(scope.caller.admin ? [AccountRegistered.type] : []);
    return eventStream(rings(roll, scope), roll);
  },
});
