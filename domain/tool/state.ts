import type { Static } from "typebox";
import { entity } from "../entity.ts";
import {
  type Binding,
  HarnessProbed,
  ItemSeen,
  ProbeDiscarded,
  ToolResultSubmitted,
  ToolsBound,
} from "./events.ts";

/** What an account's harness last said that it could do for an agent. */
export interface Probe {
  id: string;
  agentVersion: number;
  met: string[];
  probedAt: string;
}

export const probeId = ({ accountId, agentId }: { accountId: string; agentId: string }) =>
  `${accountId}:${agentId}`;

export const Probe = entity<Probe>("probe", {
  evolve: (on) => [
    on.create(HarnessProbed, probeId, ({ agentVersion, met, probedAt }) => ({ agentVersion, met, probedAt })),
    on.change(ProbeDiscarded, probeId, () => null),
  ],
});

/** A session's tools, as they were resolved when it began. Its id is the session's run. */
export interface Toolset {
  id: string;
  bindings: Static<typeof Binding>[];
}

export const Toolset = entity<Toolset>("toolset", {
  evolve: (on) => [on.create(ToolsBound, "runId", ({ bindings }) => ({ bindings }))],
});

export interface Submission {
  id: string;
  payloadFingerprint: string;
  rowIds: string[];
  duplicates: number;
  artifactId: string | null;
}

export const Submission = entity<Submission>("submission", {
  evolve: (on) => [
    on.create(
      ToolResultSubmitted,
      "submissionId",
      ({ payloadFingerprint, rowIds, duplicates, artifactId }) => ({
        payloadFingerprint,
        rowIds,
        duplicates,
        artifactId,
      }),
    ),
  ],
});

export interface SeenItem {
  id: string;
  mountId: string;
}

export const SeenItem = entity<SeenItem>("item", {
  evolve: (on) => [on.create(ItemSeen, "fingerprint", ({ mountId }) => ({ mountId }))],
});
