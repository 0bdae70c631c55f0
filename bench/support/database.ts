import pg from "pg";
import { newStore } from "../../test/support/store.ts";

/** The URL of an empty database on the one Postgres that every contender shares. Its settings are the defaults. */
export async function newDatabase(): Promise<string> {
  return `${(await newStore("postgres")).RIPLOG_DATABASE_URL}`;
}

/** Runs SQL on a connection of its own, for setting up and checking. */
export async function query<Row extends object>(
  url: string,
  text: string,
  values?: unknown[],
): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<Row>(text, values).finally(() => client.end())).rows;
}
