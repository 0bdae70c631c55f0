// pg-boss behind Riplog's routes. It is tuned past its defaults: its statements are prepared, it fetches without
// priorities, and an added index holds the waiting jobs in the order in which it fetches them.
import Fastify from "fastify";
import PgBoss from "pg-boss";
import { listen } from "./listen.ts";
import { bodyOf, digest, pool, TEXT, withAccounts } from "./messaging.ts";

const QUEUE = "tasks";

const boss = new PgBoss({
  db: {
    executeSql: (text, values) => pool.query({ text, values, name: values && digest(text).slice(0, 32) }),
  },
  supervise: false,
  schedule: false,
});
await boss.start();
await boss.createQueue(QUEUE);
await pool.query("create index on pgboss.job (name, created_on, id) where state < 'active'");

const app = Fastify();
const identify = withAccounts(app);

app.post<{ Body: { instructions: string } }>(
  "/v0/tasks",
  bodyOf({ mount: TEXT, instructions: TEXT }),
  async ({ headers, body: { instructions } }) => {
    const requester = identify(headers.authorization);
    return { ok: true, data: { id: await boss.send(QUEUE, { requester, instructions }) } };
  },
);
app.post("/v0/task-claims", bodyOf({ mount: TEXT }), async ({ headers }) => {
  identify(headers.authorization);
  const [job] = await boss.fetch<object>(QUEUE, { priority: false });
  return { ok: true, data: { task: job ? { id: job.id, ...job.data } : null, run_id: job?.id } };
});
app.post<{ Params: { id: string }; Body: { result: string } }>(
  "/v0/tasks/:id/complete",
  bodyOf({ result: TEXT }),
  async ({ headers, params: { id }, body: { result } }) => {
    identify(headers.authorization);
    await boss.complete(QUEUE, id, { result });
    return { ok: true, data: { id } };
  },
);
await listen(app);
