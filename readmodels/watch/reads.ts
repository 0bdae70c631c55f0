import sql from "sql-template-tag";
import Type from "typebox";
import type { AccountCaller } from "../../domain/caller.ts";
import type { Commit } from "../../domain/commit.ts";
import { invalid } from "../../domain/errors.ts";
import { Count, Fields } from "../../domain/schema.ts";
import { Bytes, read } from "../operation.ts";
import type { Listener, News, Scope } from "../scope.ts";
import { audienceOf, type EvolvedBy } from "./audience.ts";
import { eventStream, HEARTBEAT_MS } from "./stream.ts";
import { authorOf, newsFor, writesBy } from "./topics.ts";

/** All that a reader who has stopped reading keeps in memory. */
const PAGE_COMMITS = 100;

interface Watching {
  own: boolean;
  evolvedBy: EvolvedBy;
}

/** One message, with those of a commit's events that the caller may see. Nothing, if there are none. */
async function message(
  commit: Commit,
  { own, evolvedBy }: Watching,
  { world, caller }: Scope<AccountCaller>,
) {
  if (!own && authorOf(commit) === caller.accountId) return "";
  const events = [];
  for (const event of commit.events) {
    const visible =
      commit.account_id === caller.accountId ||
      (await audienceOf(event, commit, { world, evolvedBy })).includes(caller.accountId);
    if (visible) events.push({ type: event.type, data: event.data });
  }
  if (events.length === 0) return "";
  const { position, occurred_at, run_id, actor, account_id, command } = commit;
  const line = { position, occurred_at, run_id, actor, account_id, command, events };
  return `id: ${position}\ndata: ${JSON.stringify(line)}\n\n`;
}

/** It reads the log as the client takes it, so the log is the only queue. An `id` alone says how far it has read. */
async function* messages(from: number, listener: Listener<AccountCaller>, watching: Watching) {
  let position = from;
  let news: News | undefined = { after: from, through: listener.position };
  for (;;) {
    await listener.renew();
    position = Math.max(position, news?.after ?? listener.position);
    yield `id: ${position}\n\n`;
    while (news && position < news.through) {
      const scope = await listener.renew();
      const through = Math.min(news.through, position + PAGE_COMMITS);
      const page = await scope.world.query<{ commit: Commit }>(
        sql`select commit from commits where position > ${position} and position <= ${through} order by position`,
      );
      let text = "";
      for (const { commit } of page) text += await message(commit, watching, scope);
      position = through;
      yield text || `id: ${position}\n\n`;
    }
    news = await listener.next(HEARTBEAT_MS);
  }
}

export const watchRead = (evolvedBy: EvolvedBy) =>
  read({
    name: "watch",
    summary: "Stream, as server-sent events, the structure of what happens to all that you have a grant to.",
    routes: ["GET /v0/watch"],
    access: "account",
    input: Fields({
      from: Type.Optional(
        Type.With(Count, { description: "The last position already seen; now, unless given." }),
      ),
      own: Type.Optional(Type.Boolean({ description: "Include your own writes." })),
    }),
    output: Bytes,
    async handle({ from, own = false }, scope) {
      const { accountId } = scope.caller;
      const listener = scope.listen([newsFor(accountId), ...(own ? [writesBy(accountId)] : [])]);
      if (from !== undefined && from > listener.position) {
        listener.close();
        throw invalid("from", `is past the end of the log, which is at ${listener.position}`);
      }
      return eventStream(messages(from ?? listener.position, listener, { own, evolvedBy }), listener);
    },
  });
