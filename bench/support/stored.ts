import { query } from "./database.ts";

/** What a peer, or Riplog in its `schema`, holds of messages. Each should equal the number that were acknowledged. */
export async function storedMessages(databaseUrl: string, schema = "public") {
  const [counts] = await query<Record<string, number>>(
    databaseUrl,
    `select
      (select count(words)::integer from ${schema}.messages) as messages,
      (select sum(last_sequence)::integer from ${schema}.threads) as threads,
      (select sum(arrived)::integer from ${schema}.inbox) as inbox,
      (select count(*)::integer from ${schema}.attempts where command = 'msg.send') as attempts`,
  );
  return { ...counts };
}

export function assertAllAre(acknowledged: number, counts: Record<string, number>, contender: string): void {
  if (Object.values(counts).some((count) => count !== acknowledged))
    throw new Error(
      `${contender} acknowledged ${acknowledged} messages, and holds ${JSON.stringify(counts)}.`,
    );
}
