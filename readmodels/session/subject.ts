import { Agent } from "../../domain/agent/state.ts";
import { digest } from "../../domain/mint.ts";
import { Mount } from "../../domain/mount/state.ts";
import { Run } from "../../domain/run/state.ts";
import { Session } from "../../domain/session/state.ts";
import { referred } from "../scope.ts";
import type { Subject } from "../subject.ts";

export interface Sitting {
  session: Session;
  run: Run;
  mount: Mount;
  agent: Agent;
}

/** A token is good only with a key of the account that loaded it. */
export const sessionSubject: Subject<Sitting> = {
  kind: "session",
  missing: "SESSION_NOT_FOUND",
  secret: true,
  async find(token, { world, caller }) {
    const session = await world.get(Session, digest(token));
    if (session?.accountId !== caller.accountId) return undefined;
    const mount = await referred(world, Mount, session.mountId);
    const run = await referred(world, Run, session.runId);
    return { session, run, mount, agent: await referred(world, Agent, mount.agentId) };
  },
  id: ({ run }) => run.id,
};
