import sql from "sql-template-tag";
import { signedMessage, TIMEOUT_MS } from "../../domain/webhook/delivery.ts";
import * as events from "../../domain/webhook/events.ts";
import { type Notice, Webhook } from "../../domain/webhook/state.ts";
import { newsFor } from "../../readmodels/watch/topics.ts";
import { type Arrivals, unannounced } from "../../readmodels/webhook/arrivals.ts";
import { notices } from "../../readmodels/webhook/tables.ts";
import type { Chore } from "../chore.ts";
import type { Working } from "../operation.ts";
import { announce, finish, start, unlessOvertaken } from "./steps.ts";

const STARTS_AT_ONCE = 50;

function announcing({ webhookId, announced, entries }: Arrivals) {
  const idsOf = (wanted: string) => entries.filter(({ type }) => type === wanted).map(({ id }) => id);
  const through = entries[0]?.position ?? announced;
  return { webhookId, announced, through, threads: idsOf("thread"), artifacts: idsOf("artifact") };
}

async function send(notice: Notice, attempt: number, scope: Working, signal: AbortSignal): Promise<void> {
  const { world, secrets, egress, now, perform } = scope;
  const webhook = await world.get(Webhook, notice.webhookId);
  if (!webhook) return;
  const exchange = await egress.request({
    url: secrets.open(webhook.sealedUrl),
    method: "POST",
    ...signedMessage(notice, secrets.open(webhook.sealedSecret), now),
    timeoutMs: TIMEOUT_MS,
    maxBytes: 0,
    signal,
  });
  const outcome = exchange.outcome === "answered" ? { status: exchange.status } : { error: exchange.message };
  await unlessOvertaken(perform(finish, { noticeId: notice.id, attempt, ...outcome }));
}

export const deliverNotices: Chore = {
  name: "deliver-notices",
  wokenBy: Object.values(events),
  async run(scope, signal, { wakeOn, aside }) {
    const { world, now, perform } = scope;
    const owners = await world.query<{ id: string }>(
      sql`select distinct owner_id as id from webhooks where not disabled`,
    );
    wakeOn(owners.map(({ id }) => newsFor(id)));
    if (owners.length === 0) return undefined;

    const arrivals = await unannounced(world);
    await Promise.all(arrivals.map((each) => unlessOvertaken(perform(announce, announcing(each)))));

    const soonest = await world.query<Notice>(
      sql`select ${notices.fields} from notices order by due_at limit ${STARTS_AT_ONCE}`,
    );
    const starts = soonest
      .filter(({ dueAt }) => dueAt <= now)
      .map(async (notice) => {
        const started = await unlessOvertaken(perform(start, { noticeId: notice.id }));
        // A receiver that is slow must hold up no other.
        if (started) aside(send(notice, started.attempt, scope, signal));
      });
    await Promise.all(starts);
    return soonest.find(({ dueAt }) => dueAt > now)?.dueAt;
  },
};
