import { setTimeout as sleep } from "node:timers/promises";
import { request } from "undici";
import { newAccount } from "../support/api.ts";

/** What each write stores, and no other does. */
export const MARK = /chaos-\d+-\d+/g;

const LONG_ENOUGH_FOR_A_BLOB = " ".repeat(260 * 1024);

/** Every so often, a client sends again what was acknowledged, as it would had the answer been lost. */
const RESEND_EVERY = 25;

/** No fault may hold a write up for longer. */
export const RECOVERY_MS = 120_000;

/** So many clients share an account and its subjects, and they are spread over the nodes. */
const CLIENTS_AT_A_DESK = 8;

async function furnish(url) {
  const account = await newAccount(() => url);
  const publish = async (fields) => (await account.ok("artifact.publish", { title: "Chaos", ...fields })).id;
  return {
    account,
    thread: (await account.ok("thread.create", {})).id,
    table: await publish({ type: "table", schema: [{ name: "mark", type: "text" }] }),
    notes: await publish({ type: "text", content: "Notes" }),
  };
}

function writeOf({ thread, table, notes }, mark, count) {
  if (count % 4 === 1) return ["rows", `/v0/artifacts/${table}/rows`, { rows: [{ mark }] }];
  if (count % 50 !== 2) return ["messages", `/v0/threads/${thread}/messages`, { body: mark }];
  const content = count % 500 === 2 ? `Long${LONG_ENOUGH_FOR_A_BLOB}` : "Short";
  return ["versions", `/v0/artifacts/${notes}/versions`, { type: "text", content, description: mark }];
}

/**
 * Clients that write until they are stopped. Each sends a write to one node after another, under one key, until it
 * is acknowledged, and the `ledger` notes the position that it was given.
 */
export async function startClients(urls, count) {
  const length = Math.ceil(count / CLIENTS_AT_A_DESK);
  const desks = await Promise.all(Array.from({ length }, () => furnish(urls[0])));
  const kinds = { messages: 0, rows: 0, versions: 0 };
  const ledger = { desks, positions: new Map(), kinds, retries: 0, problems: [] };
  let writing = true;
  let retrying = true;

  async function acknowledged(client, { account }, mark, path, input) {
    const headers = {
      authorization: `Bearer ${account.apiKey}`,
      "content-type": "application/json",
      "idempotency-key": mark,
    };
    const deadline = Date.now() + RECOVERY_MS;
    for (let attempt = client; retrying; attempt += 1) {
      const options = { method: "POST", headers, body: JSON.stringify(input), headersTimeout: 20_000 };
      const answer = await request(urls[attempt % urls.length] + path, options)
        .then(({ body }) => body.json())
        .catch(({ code, message }) => ({ retryable: true, error: code, message }));
      if (answer.ok) return answer.position;
      if (!answer.retryable || Date.now() > deadline)
        return void ledger.problems.push(`${mark} was refused: ${answer.error}, ${answer.message}`);
      ledger.retries += 1;
      await sleep(100);
    }
  }

  const clients = Array.from({ length: count }, async (_, client) => {
    const desk = desks[Math.floor(client / CLIENTS_AT_A_DESK)];
    for (let written = 0; writing; written += 1) {
      const mark = `chaos-${client}-${written}`;
      const [kind, ...write] = writeOf(desk, mark, written);
      const position = await acknowledged(client, desk, mark, ...write);
      if (position === undefined) continue;
      ledger.positions.set(mark, position);
      ledger.kinds[kind] += 1;
      if (written % RESEND_EVERY === 0 && position !== (await acknowledged(client + 1, desk, mark, ...write)))
        ledger.problems.push(`${mark} was acknowledged at two positions`);
    }
  });
  return {
    ledger,
    async stop() {
      writing = false;
      await Promise.all(clients);
    },
    abandon() {
      writing = retrying = false;
    },
  };
}
