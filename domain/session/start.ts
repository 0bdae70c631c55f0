import type { Agent } from "../agent/state.ts";
import { digest, type Mint } from "../mint.ts";
import { RunStarted } from "../run/events.ts";
import { later } from "../time.ts";
import { SessionStarted } from "./events.ts";

const USUAL_HOURS = 24;

/** A session is a run, and the child of the run that it was opened in. */
export function startSession(
  agent: Agent,
  start: { mountId: string; accountId: string; parentId: string | null; now: string },
  mint: Mint,
) {
  const { mountId, accountId, parentId, now } = start;
  const runId = mint.id();
  const token = mint.token("ses_");
  const expiresAt = later(now, (agent.manifest.session?.ttlHours ?? USUAL_HOURS) * 3_600_000);
  return {
    runId,
    token,
    expiresAt,
    events: [
      RunStarted.of({ runId, accountId, parentId, label: `Session of ${agent.slug}` }),
      SessionStarted.of({ tokenDigest: digest(token), runId, mountId, accountId, expiresAt }),
    ],
  };
}
