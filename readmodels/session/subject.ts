import { refuse } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { digest } from "../../domain/mint.ts";
import { Run } from "../../domain/run/state.ts";
import { Secret } from "../../domain/schema.ts";
import { type SessionRun, type Sitting, sessionIsOpen } from "../../domain/session/guards.ts";
import { Session } from "../../domain/session/state.ts";
import { withOwner } from "../agent/subject.ts";
import { deployed, mountSubject } from "../mount/subject.ts";
import { referred, type Scope, type World } from "../scope.ts";
import { type Subject, widen } from "../subject.ts";

export type { Sitting };

export const SessionToken = Secret("The session's token.");

export const withRun = async (session: Session, world: World): Promise<SessionRun> => ({
  session,
  run: await referred(world, Run, session.runId),
});

/** A token is good only with a key of the account that loaded it. */
export const sessionRunSubject: Subject<SessionRun> = {
  kind: "session",
  missing: "SESSION_NOT_FOUND",
  secret: true,
  async find(token, { world, caller }) {
    const session = await world.get(Session, digest(token));
    return session?.accountId === caller.accountId ? withRun(session, world) : undefined;
  },
  id: ({ run }) => run.id,
};

/** The same with its mount and agent. It refuses a session whose account no longer has the mount. */
export const sessionSubject: Subject<Sitting> = widen(sessionRunSubject, {
  load: sittingOf,
  id: ({ run }) => run.id,
});

export async function sittingOf(found: SessionRun, scope: Scope): Promise<Sitting> {
  const held = await mountSubject.find(found.session.mountId, scope);
  if (!held?.agent) {
    enforce(sessionIsOpen, found, scope);
    throw refuse("SESSION_ENDED", "The session's mount is no longer open to this account.");
  }
  return { ...found, mount: deployed(held), agent: await withOwner(held.agent, scope.world) };
}
