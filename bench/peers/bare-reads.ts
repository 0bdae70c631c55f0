// Each route runs Riplog's own query on Riplog's own tables, prepared, and answers the rows as they come.
// It checks no access, and looks at a key only to know whose inbox to read.

import Fastify from "fastify";
import pg from "pg";
import sql, { type Sql } from "sql-template-tag";
import { artifacts } from "../../readmodels/artifact/tables.ts";
import { unreadArtifactsQuery } from "../../readmodels/inbox/artifacts.ts";
import { accountIn } from "../../readmodels/inbox/entries.ts";
import { unreadThreadsQuery } from "../../readmodels/inbox/threads.ts";
import { tableRows } from "../../readmodels/table/tables.ts";
import { messages } from "../../readmodels/thread/tables.ts";
import { VIEWS_SCHEMA } from "../../src/db/schemas.ts";
import { listen } from "./listen.ts";
import { connectionString, digest } from "./messaging.ts";

const options = `-c search_path=${VIEWS_SCHEMA} -c jit=off -c enable_memoize=off`;
const pool = new pg.Pool({ connectionString, options, max: 10, idleTimeoutMillis: 0 });

const run = async (name: string, { text, values }: Sql) => (await pool.query({ name, text, values })).rows;

const inboxes = new Map(
  (await run("keys", sql`select id, account_id from keys`)).map(({ id, account_id: accountId }) => {
    const selection = { account: accountIn(accountId), limit: 50 };
    return [id, [unreadThreadsQuery(selection), unreadArtifactsQuery(selection)]];
  }),
);

type ById = { Params: { id: string } };

const app = Fastify();
app.get<ById>("/v0/artifacts/:id", ({ params: { id } }) =>
  run("artifact", sql`select ${artifacts.fields} from artifacts where id = ${id}`),
);
app.get("/v0/inbox", ({ headers }) => {
  const queries = inboxes.get(digest(`${headers.authorization}`.replace("Bearer ", ""))) ?? [];
  return Promise.all(queries.map((query, index) => run(`inbox${index}`, query)));
});
app.get<ById>("/v0/threads/:id/messages", ({ params: { id } }) =>
  run(
    "messages",
    sql`select ${messages.fields} from messages where thread_id = ${id} order by sequence limit 50`,
  ),
);
app.get<ById>("/v0/artifacts/:id/rows", ({ params: { id } }) =>
  run(
    "rows",
    sql`select ${tableRows.fields} from table_rows where table_id = ${id} and not deleted order by sequence limit 101`,
  ),
);
await listen(app);
