import type { Agent } from "../agent/state.ts";
import { invalid } from "../errors.ts";
import { digest, type Mint } from "../mint.ts";
import { RunStarted } from "../run/events.ts";
import { HOUR_MS, later } from "../time.ts";
import { SessionStarted } from "./events.ts";

const USUAL_HOURS = 24;

interface Start {
  mountId: string;
  accountId: string;
  parentId: string | null;
  command?: string;
  now: string;
}

/** A session is a run, and the child of the run that it was opened in. */
export function startSession(agent: Agent, start: Start, mint: Mint) {
  const { mountId, accountId, parentId, now } = start;
  const command = commandOf(agent, start.command);
  const runId = mint.id();
  const token = mint.token("ses_");
  const expiresAt = later(now, (agent.manifest.session?.ttlHours ?? USUAL_HOURS) * HOUR_MS);
  const tokenDigest = digest(token);
  return {
    runId,
    token,
    expiresAt,
    events: [
      RunStarted.of({ runId, accountId, parentId, mountId, label: `Session of ${agent.slug}` }),
      SessionStarted.of({ tokenDigest, runId, agentId: agent.id, mountId, accountId, command, expiresAt }),
    ],
  };
}

/** The command that was asked for, or else the default one. An agent with no brain has to follow some command. */
function commandOf({ slug, manifest: { commands = [], brain } }: Agent, wanted?: string): string | null {
  const names = commands.map(({ name }) => name);
  if (wanted === undefined) {
    const fallback = brain.artifacts.length === 0 ? names[0] : undefined;
    return commands.find((command) => command.default)?.name ?? fallback ?? null;
  }
  if (names.includes(wanted)) return wanted;
  const problem = `is not a command of ${slug}, which has ${names.join(", ") || "none"}`;
  throw invalid("command", problem, "COMMAND_NOT_FOUND");
}
