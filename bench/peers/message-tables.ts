import type { Sending } from "./messaging.ts";

/** The rows that a message makes in Riplog, less its log, its vault and the audit's tags. */
export const TABLES = `
  create table threads (
    id uuid primary key, members text[] collate "C", last_sequence bigint, updated_at timestamptz);
  create table messages (
    id uuid primary key, thread_id uuid, sequence bigint, sender_id text collate "C", body text,
    created_at timestamptz,
    words tsvector generated always as (to_tsvector('english', left(body, 262144))) stored);
  create table inbox (
    thread_id uuid, account_id text collate "C", position bigint, arrived bigint, sequence bigint,
    primary key (thread_id, account_id));
  create table attempts (
    position bigserial primary key, run_id uuid, occurred_at timestamptz, account_id text collate "C",
    command text, result text, subject uuid)`;

export const INDEXES = `
  create index on messages (thread_id, sequence);
  create index on messages using gin (words);
  create index on inbox (account_id, position);
  create index on attempts (run_id, position);
  create index on attempts (account_id, position)`;

export const openThread = (threadId: string, members: string[]) => ({
  name: "open",
  text: "insert into threads values ($1, $2, 0, now())",
  values: [threadId, members],
});

/** One prepared statement. The thread's row lock orders its messages, and a stranger's writes nothing. */
const STORE_MESSAGE = `
  with thread as (
    update threads set last_sequence = last_sequence + 1, updated_at = now()
    where id = $1 and $4 = any (members)
    returning id, members, last_sequence as sequence
  ), message as (
    insert into messages select $2, id, sequence, $4, $5, now() from thread
  ), attempt as (
    insert into attempts (run_id, occurred_at, account_id, command, result, subject)
    select $3, now(), $4, 'msg.send', 'applied', id from thread
    returning position
  ), entries as (
    insert into inbox
    select id, member, position, 1, sequence
    from thread, attempt, unnest(members) as member
    where member <> $4
    on conflict (thread_id, account_id) do update set
      position = excluded.position,
      arrived = inbox.arrived + 1,
      sequence = excluded.sequence
  )
  select sequence::integer from thread`;

export const storeMessage = ({ threadId, messageId, runId, senderId, body }: Sending) => ({
  name: "send",
  text: STORE_MESSAGE,
  values: [threadId, messageId, runId, senderId, body],
});
