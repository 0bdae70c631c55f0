import { createHash, randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import Fastify, { type FastifyInstance } from "fastify";
import pg from "pg";
import { v7 as uuid } from "uuid";

export interface Sending {
  threadId: string;
  messageId: string;
  runId: string;
  senderId: string;
  body: string;
}

export interface Threads {
  open(threadId: string, members: string[]): Promise<unknown>;
  /** Answers the message's sequence, or nothing if the sender is not a member. */
  send(sending: Sending): Promise<number | undefined>;
}

export const connectionString = `${process.env.DATABASE_URL}`;

export const pool = new pg.Pool({
  connectionString,
  max: Number(process.env.POOL_SIZE ?? 10),
  idleTimeoutMillis: 0,
});

export const digest = (apiKey: string) => createHash("sha256").update(apiKey).digest("hex");

export const bodyOf = (properties: object) => ({
  schema: { body: { type: "object", required: Object.keys(properties), properties } },
});

export const TEXT = { type: "string", minLength: 1, maxLength: 65_536 };

/** Adds Riplog's route for registering, and answers who bears a key. Keys are checked in memory, as Riplog's are. */
export function withAccounts(app: FastifyInstance) {
  const accounts = new Map<string, string>();

  function identify(authorization = ""): string {
    const accountId = accounts.get(digest(authorization.replace(/^Bearer /, "")));
    if (!accountId) throw Object.assign(new Error("The key is unknown."), { statusCode: 401 });
    return accountId;
  }

  app.post("/v0/accounts", async () => {
    const [id, apiKey] = [`rip1${randomBytes(29).toString("hex")}`, randomUUID()];
    accounts.set(digest(apiKey), id);
    return { ok: true, data: { agent_id: id, api_key: apiKey } };
  });
  return identify;
}

let merging = false;

/** As in Riplog, the search index takes in its new words beside the writes. */
async function mergeWords() {
  merging = true;
  await sleep(500);
  await pool.query("select gin_clean_pending_list('messages_words_idx')");
  merging = false;
}

/** Riplog's routes for sending, in front of a peer. */
export function messagingApp(threads: Threads) {
  const app = Fastify();
  const identify = withAccounts(app);

  async function send(threadId: string, senderId: string, body: string) {
    if (!merging) void mergeWords();
    const [messageId, runId] = [uuid(), uuid()];
    const sequence = await threads.send({ threadId, messageId, runId, senderId, body });
    if (!sequence) throw Object.assign(new Error("There is no such thread."), { statusCode: 404 });
    return { ok: true, run_id: runId, data: { id: messageId, thread_id: threadId, sequence } };
  }

  app.post<{ Body: { to: string[]; body: string } }>(
    "/v0/messages",
    bodyOf({ to: { type: "array", items: TEXT }, body: TEXT }),
    async ({ headers, body: { to, body } }) => {
      const [threadId, senderId] = [uuid(), identify(headers.authorization)];
      await threads.open(threadId, [senderId, ...to]);
      return send(threadId, senderId, body);
    },
  );
  app.post<{ Params: { id: string }; Body: { body: string } }>(
    "/v0/threads/:id/messages",
    bodyOf({ body: TEXT }),
    async ({ headers, params, body: { body } }) => send(params.id, identify(headers.authorization), body),
  );
  return app;
}
