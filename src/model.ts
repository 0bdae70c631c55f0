import { accountInverses } from "../commands/account/inverses.ts";
import { agentCascades } from "../commands/agent/cascades.ts";
import { agentInverses } from "../commands/agent/inverses.ts";
import { proposalsCloseWithRun } from "../commands/approval/close.ts";
import { copiesGoWithVersion } from "../commands/artifact/copies.ts";
import { artifactInverses } from "../commands/artifact/inverses.ts";
import { connectionsGoWithTeam } from "../commands/connection/lifecycle.ts";
import { contactInverses } from "../commands/contact/inverses.ts";
import { instructionsGoWithMount } from "../commands/conversation/index.ts";
import { conversationInverses } from "../commands/conversation/inverses.ts";
import { folderInverses } from "../commands/folder/inverses.ts";
import { memoryCascades } from "../commands/memory/cascades.ts";
import { mountInverses } from "../commands/mount/inverses.ts";
import { mountsHoldTheirTeam } from "../commands/mount/remove.ts";
import { mountsInheritPolicies } from "../commands/policy/inherit.ts";
import { scheduleInverses } from "../commands/schedule/inverses.ts";
import { sessionCascades } from "../commands/session/cascades.ts";
import { surfaceCascades } from "../commands/surface/cascades.ts";
import { surfaceInverses } from "../commands/surface/inverses.ts";
import { tableInverses } from "../commands/table/inverses.ts";
import { taskCascades } from "../commands/task/cascades.ts";
import { taskInverses } from "../commands/task/inverses.ts";
import { teamInverses } from "../commands/team/inverses.ts";
import { themesGoWithMount } from "../commands/theme/index.ts";
import { themeInverses } from "../commands/theme/inverses.ts";
import { commentsGoWithArtifact } from "../commands/thread/erase.ts";
import { threadInverses } from "../commands/thread/inverses.ts";
import { GONE } from "../commands/undo/aspect.ts";
import {
  BOOKKEEPING,
  bookkeeping,
  type DeclaredEvents,
  eventsIn,
  noInverse,
} from "../commands/undo/inverse.ts";
import { workspaceCascades } from "../commands/workspace/delete.ts";
import { workspaceInverses } from "../commands/workspace/inverses.ts";
import * as approvalEvents from "../domain/approval/events.ts";
import * as auditEvents from "../domain/audit/events.ts";
import * as breakerEvents from "../domain/breaker/events.ts";
import * as connectionEvents from "../domain/connection/events.ts";
import * as credentialEvents from "../domain/credential/events.ts";
import * as effectEvents from "../domain/effect/events.ts";
import * as fileEvents from "../domain/file/events.ts";
import * as inboxEvents from "../domain/inbox/events.ts";
import * as memoryEvents from "../domain/memory/events.ts";
import * as oauthEvents from "../domain/oauth/events.ts";
import * as operatorEvents from "../domain/operator/events.ts";
import * as policyEvents from "../domain/policy/events.ts";
import * as publisherEvents from "../domain/publisher/events.ts";
import * as runEvents from "../domain/run/events.ts";
import * as sessionEvents from "../domain/session/events.ts";
import * as shareEvents from "../domain/share/events.ts";
import * as toolEvents from "../domain/tool/events.ts";
import * as undoEvents from "../domain/undo/events.ts";
import * as webhookEvents from "../domain/webhook/events.ts";
import { accountProjections } from "../projections/account.ts";
import { agentProjections } from "../projections/agent.ts";
import { approvalProjections } from "../projections/approval.ts";
import { artifactProjections } from "../projections/artifact.ts";
import { auditProjections } from "../projections/audit.ts";
import { connectionProjections } from "../projections/connection.ts";
import { contactProjections } from "../projections/contact.ts";
import { conversationProjections } from "../projections/conversation.ts";
import { credentialProjections } from "../projections/credential.ts";
import { effectProjections } from "../projections/effect.ts";
import { folderProjections } from "../projections/folder.ts";
import { inboxProjections } from "../projections/inbox.ts";
import { memoryProjections } from "../projections/memory.ts";
import { mountProjections } from "../projections/mount.ts";
import { oauthProjections } from "../projections/oauth.ts";
import { operatorProjections } from "../projections/operator.ts";
import { policyProjections } from "../projections/policy.ts";
import { publisherProjections } from "../projections/publisher.ts";
import { runProjections } from "../projections/run.ts";
import { scheduleProjections } from "../projections/schedule.ts";
import { searchProjections } from "../projections/search/index.ts";
import { sessionProjections } from "../projections/session.ts";
import { shareProjections } from "../projections/share.ts";
import { surfaceProjections } from "../projections/surface.ts";
import { tableProjections } from "../projections/table.ts";
import { taskProjections } from "../projections/task.ts";
import { teamProjections } from "../projections/team.ts";
import { themeProjections } from "../projections/theme.ts";
import { threadProjections } from "../projections/thread.ts";
import { toolProjections } from "../projections/tool.ts";
import { webhookProjections } from "../projections/webhook.ts";
import { workspaceProjections } from "../projections/workspace.ts";
import { Model } from "./projector/model.ts";

/** Raise this when a projection or an `evolve` changes what it writes. A changed table is noticed by itself. */
const PROJECTION_REVISION = 2;

/** Each area's events, with what `rip undo` does about each. Only the server's own records are `bookkeeping`. */
const declaredEvents: DeclaredEvents[] = [
  accountInverses,
  contactInverses,
  noInverse(operatorEvents, "Logins, codes and bindings are never undone."),
  noInverse(oauthEvents, "Grants are never undone."),
  bookkeeping(runEvents),
  bookkeeping(auditEvents),
  noInverse(policyEvents, "Policies are never undone.", { DayMetered: BOOKKEEPING, RunMetered: BOOKKEEPING }),
  noInverse(approvalEvents, "Proposals, and the decisions on them, are never undone."),
  noInverse(breakerEvents, "Breakers are never undone."),
  bookkeeping(undoEvents),
  artifactInverses,
  noInverse(fileEvents, "A public asset may have been cached. Only `rip artifact delete` withdraws it."),
  folderInverses,
  tableInverses,
  teamInverses,
  noInverse(shareEvents, "A revoked link stays revoked. Make another."),
  threadInverses,
  noInverse(inboxEvents, "What was cleared stays so. Use `rip inbox unclear`."),
  noInverse(webhookEvents, "Webhooks, and what they were sent, are never undone."),
  agentInverses,
  noInverse(publisherEvents, "Applications and the decisions on them are never undone."),
  mountInverses,
  noInverse(effectEvents, "An effect that has left the server cannot be called back.", {
    EffectSucceeded: BOOKKEEPING,
    EffectFailed: BOOKKEEPING,
    EffectLost: BOOKKEEPING,
  }),
  noInverse(credentialEvents, "Credentials are never undone."),
  noInverse(connectionEvents, "Connections and their secrets are never undone.", {
    ConnectionUsed: BOOKKEEPING,
  }),
  workspaceInverses,
  noInverse(memoryEvents, GONE, { MemoryMade: BOOKKEEPING }),
  bookkeeping(sessionEvents),
  bookkeeping(toolEvents),
  taskInverses,
  scheduleInverses,
  conversationInverses,
  themeInverses,
  surfaceInverses,
];

const events = eventsIn(declaredEvents);

export const inverses = new Map(events.map(([{ type }, inverse]) => [type, inverse]));

const projections = [
  ...accountProjections,
  ...contactProjections,
  ...operatorProjections,
  ...oauthProjections,
  ...runProjections,
  ...artifactProjections,
  ...folderProjections,
  ...tableProjections,
  ...teamProjections,
  ...shareProjections,
  ...threadProjections,
  ...inboxProjections,
  ...webhookProjections,
  ...searchProjections,
  ...agentProjections,
  ...publisherProjections,
  ...mountProjections,
  ...effectProjections,
  ...credentialProjections,
  ...connectionProjections,
  ...workspaceProjections,
  ...memoryProjections,
  ...sessionProjections,
  ...toolProjections,
  ...themeProjections,
  ...surfaceProjections,
  ...policyProjections,
  ...approvalProjections,
  ...taskProjections,
  ...scheduleProjections,
  ...conversationProjections,
  ...auditProjections,
];

export const cascades = [
  mountsHoldTheirTeam,
  mountsInheritPolicies,
  proposalsCloseWithRun,
  ...sessionCascades,
  ...memoryCascades,
  themesGoWithMount,
  ...taskCascades,
  instructionsGoWithMount,
  connectionsGoWithTeam,
  commentsGoWithArtifact,
  ...copiesGoWithVersion,
  ...agentCascades,
  ...workspaceCascades,
  ...surfaceCascades,
];

/** Every area's events and projections. */
export const model = new Model(
  events.map(([event]) => event),
  projections,
  PROJECTION_REVISION,
);
