import { Team } from "../../domain/team/state.ts";
import { Ref, Thread } from "../../domain/thread/state.ts";
import { asItStood } from "../history/at.ts";
import { Recollection, stateAt } from "../history/recollection.ts";
import type { Scope } from "../scope.ts";
import { threadView } from "./view.ts";

/** Its `message_count` says which of today's messages it had, since a message is never removed. */
export async function threadViewAt(present: Thread, position: number, scope: Scope) {
  const { history } = scope;
  const thread = await asItStood(Thread, present, position, scope);
  const team = thread.teamId ? await stateAt(history, Team, thread.teamId, position) : undefined;
  const refs = await new Recollection(history, Ref, `thread:${thread.id}`, () => true).advanceTo(position);
  return threadView(
    { ...thread, team },
    scope,
    [...refs.states.values()].filter(({ threadId }) => threadId === thread.id),
  );
}
