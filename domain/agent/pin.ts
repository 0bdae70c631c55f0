import { TEXT_MEDIA_TYPES } from "../artifact/kinds.ts";
import type { Artifact } from "../artifact/state.ts";
import type { ErrorCode } from "../errors.ts";
import type { Problem } from "../problems.ts";
import { type Fault, fault } from "./fault.ts";
import type { Mention, Part } from "./parts.ts";

/** What an alias means to an agent's owner. */
export interface Candidates {
  /** The owner's artifacts that have it. A team's members may each have shared one. */
  owned: Artifact[];
  /** Somebody else's artifact has it, and the caller can see that. */
  foreign: boolean;
}

const MISSING = {
  brain: "BRAIN_ARTIFACT_NOT_FOUND",
  playbook: "PLAYBOOK_ARTIFACT_NOT_FOUND",
  starter: "STARTER_ARTIFACT_NOT_FOUND",
  "theme-starter": "THEMES_STARTER_NOT_FOUND",
  runbook: "SETUP_RUNBOOK_ARTIFACT_NOT_FOUND",
  surface: "SURFACE_ARTIFACT_NOT_FOUND",
} satisfies Record<string, ErrorCode>;

export function pin(mentions: (Mention & Candidates)[], agentId?: string) {
  const parts: Part[] = [];
  const faults: Fault[] = [];
  const warnings: Problem[] = [];
  for (const { kind, key, alias, path, owned, foreign } of mentions) {
    const [artifact, rival] = owned;
    // What is attached elsewhere is erased with its holder, and would leave this agent broken.
    const elsewhere = artifact?.attachedTo && artifact.attachedTo !== `agent:${agentId}`;
    if (rival) {
      faults.push(fault(path, `names ${alias}, which several members have shared`, "AMBIGUOUS_ALIAS"));
    } else if (artifact && !elsewhere && artifact.type in TEXT_MEDIA_TYPES) {
      parts.push({ kind, key, alias, artifactId: artifact.id });
    } else if (kind === "seed") {
      warnings.push({ path, message: `names no text artifact of yours, so the memory ${key} starts empty` });
    } else if (artifact) {
      const why = elsewhere ? "belongs to another agent or a mount" : `is a ${artifact.type}, not text`;
      faults.push(fault(path, `names ${alias}, which ${why}`, MISSING[kind]));
    } else if (foreign) {
      const code = kind === "theme-starter" ? "THEMES_STARTER_OWNERSHIP_MISMATCH" : MISSING[kind];
      faults.push(fault(path, `names ${alias}, which is not the agent owner's`, code));
    } else {
      faults.push(fault(path, `names ${alias}, but you have no such artifact`, MISSING[kind]));
    }
  }
  return { parts, faults, warnings };
}
