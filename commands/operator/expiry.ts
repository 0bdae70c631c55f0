import sql, { join, raw } from "sql-template-tag";
import Type from "typebox";
import { GrantEnded, GrantRequested } from "../../domain/oauth/events.ts";
import { CodeEnded, CodeIssued, LoginEnded, LoginStarted } from "../../domain/operator/events.ts";
import { Fields } from "../../domain/schema.ts";
import { DAY_MS, later } from "../../domain/time.ts";
import { grants } from "../../readmodels/oauth/tables.ts";
import { codes, logins } from "../../readmodels/operator/tables.ts";
import type { Chore } from "../chore.ts";
import { write } from "../operation.ts";

const PER_COMMIT = 100;

/** What has expired is refused at once. Its row can wait, so that one commit does for many. */
const GRACE_MS = DAY_MS;

const EXPIRING = [
  { table: raw(logins.name), end: (loginDigest: string) => LoginEnded.of({ loginDigest }) },
  { table: raw(codes.name), end: (fingerprint: string) => CodeEnded.of({ fingerprint }) },
  { table: raw(grants.name), end: (grantId: string) => GrantEnded.of({ grantId }) },
];

const sweep = write({
  name: "operator.sweep",
  summary: "Forget the logins, codes and grants that have expired.",
  routes: [],
  access: "admin",
  input: Fields({}),
  output: Type.Null(),
  async decide(_command, { world, now }) {
    const events = [];
    for (const { table, end } of EXPIRING) {
      const expired = await world.query<{ id: string }>(
        sql`select id from ${table} where expires_at <= ${now} limit ${PER_COMMIT}`,
      );
      events.push(...expired.map(({ id }) => end(id)));
    }
    return { events, answer: () => null };
  },
});

export const forgetExpired: Chore = {
  name: "forget-expired",
  wokenBy: [LoginStarted, CodeIssued, GrantRequested],
  async run({ world, now, perform }, signal) {
    const earliest = EXPIRING.map(({ table }) => sql`(select min(expires_at) from ${table})`);
    while (!signal.aborted) {
      const [found] = await world.query<{ first: string | null }>(
        sql`select least(${join(earliest)}) as first`,
      );
      const due = found?.first ? later(found.first, GRACE_MS) : undefined;
      if (!due || due > now) return due;
      await perform(sweep, {});
    }
    return undefined;
  },
};
