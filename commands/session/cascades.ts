import { MountDetached, Unmounted } from "../../domain/mount/events.ts";
import { Mount } from "../../domain/mount/state.ts";
import { endSession } from "../../domain/session/end.ts";
import { SummaryRemoved } from "../../domain/session/events.ts";
import { type EndReason, Session } from "../../domain/session/state.ts";
import { MemberLeft } from "../../domain/team/events.ts";
import type { Matching, World } from "../../readmodels/scope.ts";
import { withRun } from "../../readmodels/session/subject.ts";
import { cascade } from "../cascade.ts";

async function endAll(match: Matching<Session>, reason: EndReason, world: World) {
  const open = await world.find(Session, { ...match, endedAt: null });
  const found = await Promise.all(open.map((session) => withRun(session, world)));
  return found.flatMap((each) => endSession(each, reason));
}

export const sessionCascades = [
  cascade(Unmounted, ({ mountId }, world) => endAll({ mountId }, "unmounted", world)),
  cascade(Unmounted, async ({ mountId }, world) =>
    (await world.find(Session, { mountId, endReason: "finished" }))
      .filter(({ summary }) => summary !== null)
      .map(({ id }) => SummaryRemoved.of({ tokenDigest: id })),
  ),
  cascade(MountDetached, ({ mountId }, world) => endAll({ mountId }, "agent-deleted", world)),
  cascade(MemberLeft, async ({ teamId, memberId: accountId }, world) => {
    const mounts = await world.find(Mount, { teamId });
    return endAll({ accountId, mountId: mounts.map(({ id }) => id) }, "left-team", world);
  }),
];
