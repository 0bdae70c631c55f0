import { entity } from "../entity.ts";
import {
  type END_REASONS,
  MemoryRewritten,
  SessionEnded,
  SessionStarted,
  SessionSummarized,
  SummaryRemoved,
} from "./events.ts";

export type EndReason = (typeof END_REASONS)[number];

/** One sitting of a harness with a mount. Its id is its token's digest. It outlives the mount, for the audit. */
export interface Session {
  id: string;
  runId: string;
  agentId: string;
  mountId: string;
  accountId: string;
  /** The command whose playbook it follows. */
  command: string | null;
  /** How often it has rewritten each memory artifact, by the artifact's id. */
  rewrites: Record<string, number>;
  startedAt: string;
  expiresAt: string;
  endedAt: string | null;
  endReason: EndReason | null;
  summary: string | null;
  outputId: string | null;
}

export const Session = entity<Session>("session", {
  evolve: (on) => [
    on.create(SessionStarted, "tokenDigest", ({ tokenDigest: _, ...started }, { occurredAt }) => ({
      ...started,
      rewrites: {},
      startedAt: occurredAt,
      endedAt: null,
      endReason: null,
      summary: null,
      outputId: null,
    })),
    on.change(MemoryRewritten, "tokenDigest", ({ rewrites }, { artifactId }) => ({
      rewrites: { ...rewrites, [artifactId]: (rewrites[artifactId] ?? 0) + 1 },
    })),
    on.change(SessionEnded, "tokenDigest", (_session, { reason, outputId }, origin) => ({
      endedAt: origin.occurredAt,
      endReason: reason,
      outputId,
    })),
    on.change(SessionSummarized, "tokenDigest", (_session, { summary = null }) => ({ summary })),
    on.change(SummaryRemoved, "tokenDigest", () => ({ summary: null })),
  ],
});
