import sql from "sql-template-tag";
import Type from "typebox";
import { Fields } from "../../domain/schema.ts";
import { endSession } from "../../domain/session/end.ts";
import { SessionStarted } from "../../domain/session/events.ts";
import type { SessionRun } from "../../domain/session/guards.ts";
import { Session } from "../../domain/session/state.ts";
import { sessionRunSubject, withRun } from "../../readmodels/session/subject.ts";
import type { Subject } from "../../readmodels/subject.ts";
import { type Chore, whileDue } from "../chore.ts";
import { write } from "../operation.ts";

const byDigest: Subject<SessionRun> = {
  ...sessionRunSubject,
  async find(id, { world }) {
    const session = await world.get(Session, id);
    return session && withRun(session, world);
  },
};

const expire = write({
  name: "agent.expire",
  summary: "Close a session that has run out of time.",
  routes: [],
  access: "admin",
  input: Fields({ id: Type.String() }),
  output: Type.Null(),
  on: { id: byDigest },
  runOf: ({ run }) => run.id,
  decide: ({ subject }) => ({
    events: subject.session.endedAt ? [] : endSession(subject, "expired"),
    answer: () => null,
  }),
});

/** A session is refused from the moment that it expires. This closes its run, and says so in the audit. */
export const expireSessions: Chore = {
  name: "expire-sessions",
  wokenBy: [SessionStarted],
  run: ({ world, now, perform }, signal) =>
    whileDue(now, signal, {
      soonest: () =>
        world.query<{ id: string; dueAt: string }>(sql`
          select id, expires_at as "dueAt" from sessions where ended_at is null order by expires_at limit 1`),
      act: ({ id }) => perform(expire, { id }),
    }),
};
