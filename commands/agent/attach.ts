import Type, { type Static, type TObject } from "typebox";
import { mayEditAgent } from "../../domain/agent/guards.ts";
import type { Draft } from "../../domain/artifact/publish.ts";
import { invalid } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { attachmentOf } from "../../domain/mount/keeping.ts";
import { AgentReference, agentSubject } from "../../readmodels/agent/subject.ts";
import { MountReference, mountSubject } from "../../readmodels/mount/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";

export const attachFields = { agent: Type.Optional(AgentReference), mount: Type.Optional(MountReference) };

type Attaching = Static<TObject<typeof attachFields>> & Partial<Pick<Draft, "visibility">>;

/** Files a new artifact with the agent or mount that the input names, and shares it with the team of that. */
export async function attached(
  draft: Draft,
  input: Attaching & { type: string; publicAsset?: boolean },
  scope: Scope,
): Promise<Draft> {
  const holder = await holderIn(input, scope);
  if (!holder) return draft;
  if (input.type === "table") throw invalid("type", "must not be table for an attached artifact");
  if (draft.folderId) throw invalid("folder", "cannot be given for an attached artifact");
  const { attachedTo, folderId, team } = holder;
  const visibility = input.visibility || input.publicAsset ? draft.visibility : "private";
  return {
    ...draft,
    attachedTo,
    folderId,
    visibility,
    teams: [...(draft.teams ?? []), ...(team ? [team] : [])],
  };
}

async function holderIn(input: Attaching, scope: Scope) {
  if (input.agent && input.mount) throw invalid("mount", "cannot be given together with agent");
  if (input.mount) {
    const mount = await resolve(mountSubject, input.mount, scope);
    return { ...mount, attachedTo: attachmentOf(mount) };
  }
  if (!input.agent) return undefined;
  const agent = await resolve(agentSubject, input.agent, scope);
  enforce([mayEditAgent], agent, scope);
  return { ...agent, attachedTo: `agent:${agent.id}` };
}
