import { expose } from "../commands/a2a/expose.ts";
import { accountWrites } from "../commands/account/index.ts";
import { agentWrites } from "../commands/agent/index.ts";
import { expireProposals } from "../commands/approval/close.ts";
import { approvalWrites } from "../commands/approval/index.ts";
import { artifactWrites } from "../commands/artifact/index.ts";
import { breakerWrites } from "../commands/breaker/index.ts";
import type { Chore } from "../commands/chore.ts";
import { connectionWrites } from "../commands/connection/index.ts";
import { contactWrites } from "../commands/contact/index.ts";
import { conversationWrites } from "../commands/conversation/index.ts";
import { credentialWrites } from "../commands/credential/index.ts";
import { expireLeases } from "../commands/effect/leases.ts";
import { explainRead } from "../commands/explain.ts";
import { folderWrites } from "../commands/folder/index.ts";
import { inboxWrites } from "../commands/inbox/index.ts";
import { mountWrites } from "../commands/mount/index.ts";
import { oauthWrites } from "../commands/oauth/index.ts";
import type { Write } from "../commands/operation.ts";
import { forgetExpired } from "../commands/operator/expiry.ts";
import { operatorWrites } from "../commands/operator/index.ts";
import { setPolicy } from "../commands/policy/set.ts";
import { publisherWrites } from "../commands/publisher/index.ts";
import { runWrites } from "../commands/run/index.ts";
import { fireSchedules } from "../commands/schedule/fire.ts";
import { scheduleWrites } from "../commands/schedule/index.ts";
import { expireSessions } from "../commands/session/expiry.ts";
import { sessionWrites } from "../commands/session/index.ts";
import { shareWrites } from "../commands/share/index.ts";
import { surfaceWrites } from "../commands/surface/index.ts";
import { tableWrites } from "../commands/table/index.ts";
import { sweepImports } from "../commands/table/sweep.ts";
import { expireClaims } from "../commands/task/expiry.ts";
import { taskWrites } from "../commands/task/index.ts";
import { teamWrites } from "../commands/team/index.ts";
import { themeWrites } from "../commands/theme/index.ts";
import { threadWrites } from "../commands/thread/index.ts";
import { mergeWords } from "../commands/thread/merge-words.ts";
import { toolWrites } from "../commands/tool/index.ts";
import { undoPreview, undoWrite } from "../commands/undo/index.ts";
import { deliverNotices } from "../commands/webhook/deliver.ts";
import { webhookWrites } from "../commands/webhook/index.ts";
import { workspaceWrites } from "../commands/workspace/index.ts";
import { card } from "../readmodels/a2a/card.ts";
import { accountReads } from "../readmodels/account/reads.ts";
import { accountSubject } from "../readmodels/account/subject.ts";
import { agentReads } from "../readmodels/agent/reads.ts";
import { agentSubject } from "../readmodels/agent/subject.ts";
import { approvalReads } from "../readmodels/approval/reads.ts";
import { proposalSubject } from "../readmodels/approval/subject.ts";
import { artifactReads } from "../readmodels/artifact/reads.ts";
import { artifactSubject } from "../readmodels/artifact/subject.ts";
import { auditRead } from "../readmodels/audit/reads.ts";
import { breakersRead } from "../readmodels/breaker/reads.ts";
import { connectionReads } from "../readmodels/connection/reads.ts";
import { connectionSubject } from "../readmodels/connection/subject.ts";
import { contactReads } from "../readmodels/contact/reads.ts";
import { contactSubject } from "../readmodels/contact/subject.ts";
import { conversationReads } from "../readmodels/conversation/reads.ts";
import { credentialReads } from "../readmodels/credential/reads.ts";
import { fileReads } from "../readmodels/file/reads.ts";
import { folderReads } from "../readmodels/folder/reads.ts";
import { folderSubject } from "../readmodels/folder/subject.ts";
import { inboxReads } from "../readmodels/inbox/reads.ts";
import { mountReads } from "../readmodels/mount/reads.ts";
import { mountSubject } from "../readmodels/mount/subject.ts";
import type { Read } from "../readmodels/operation.ts";
import { operatorReads } from "../readmodels/operator/reads.ts";
import { operatorSubject } from "../readmodels/operator/subject.ts";
import { policyRead } from "../readmodels/policy/reads.ts";
import { publisherReads } from "../readmodels/publisher/reads.ts";
import { replayRead } from "../readmodels/replay/reads.ts";
import { runReads } from "../readmodels/run/reads.ts";
import { runSubject } from "../readmodels/run/subject.ts";
import { scheduleReads } from "../readmodels/schedule/reads.ts";
import { scheduleSubject } from "../readmodels/schedule/subject.ts";
import { searchReads } from "../readmodels/search/reads.ts";
import { shareReads } from "../readmodels/share/reads.ts";
import { statusRead } from "../readmodels/status/reads.ts";
import { surfaceReads } from "../readmodels/surface/reads.ts";
import { surfaceSubject } from "../readmodels/surface/subject.ts";
import { tableReads } from "../readmodels/table/reads.ts";
import { taskReads } from "../readmodels/task/reads.ts";
import { taskSubject } from "../readmodels/task/subject.ts";
import { teamReads } from "../readmodels/team/reads.ts";
import { teamSubject } from "../readmodels/team/subject.ts";
import { themeReads } from "../readmodels/theme/reads.ts";
import { threadReads } from "../readmodels/thread/reads.ts";
import { threadSubject } from "../readmodels/thread/subject.ts";
import { watchRead } from "../readmodels/watch/reads.ts";
import { webhookReads } from "../readmodels/webhook/reads.ts";
import { webhookSubject } from "../readmodels/webhook/subject.ts";
import { workspaceReads } from "../readmodels/workspace/reads.ts";
import { workspaceSubject } from "../readmodels/workspace/subject.ts";
import { sweepBlobs } from "./blobs/sweep.ts";
import { type Maintenance, maintenanceOperations } from "./maintenance.ts";
import { inverses } from "./model.ts";
import { evolvedBy } from "./vault/erasure.ts";
import { mint } from "./writer/mint.ts";

const writes = [
  ...accountWrites,
  ...contactWrites,
  ...operatorWrites,
  ...oauthWrites,
  ...runWrites,
  undoWrite(inverses),
  ...artifactWrites,
  ...folderWrites,
  ...tableWrites,
  ...threadWrites,
  ...inboxWrites,
  ...webhookWrites,
  ...teamWrites,
  ...shareWrites,
  ...agentWrites,
  ...publisherWrites,
  ...mountWrites,
  expose,
  ...credentialWrites,
  ...connectionWrites,
  ...workspaceWrites,
  ...sessionWrites,
  ...toolWrites,
  ...themeWrites,
  ...surfaceWrites,
  setPolicy,
  ...approvalWrites,
  ...breakerWrites,
  ...taskWrites,
  ...scheduleWrites,
  ...conversationWrites,
];

const auditedSubjects = [
  accountSubject,
  contactSubject,
  operatorSubject,
  runSubject,
  artifactSubject,
  folderSubject,
  threadSubject,
  webhookSubject,
  teamSubject,
  agentSubject,
  mountSubject,
  connectionSubject,
  workspaceSubject,
  surfaceSubject,
  proposalSubject,
  taskSubject,
  scheduleSubject,
];

const reads = [
  ...accountReads,
  ...contactReads,
  ...operatorReads,
  ...artifactReads,
  ...fileReads,
  ...folderReads,
  ...tableReads,
  ...threadReads,
  ...teamReads,
  ...shareReads,
  ...inboxReads,
  watchRead(evolvedBy),
  ...webhookReads,
  ...searchReads,
  ...agentReads,
  ...publisherReads,
  ...mountReads,
  card,
  ...credentialReads,
  ...connectionReads,
  ...workspaceReads,
  ...themeReads,
  ...surfaceReads,
  ...taskReads,
  ...scheduleReads,
  ...conversationReads,
  policyRead,
  ...approvalReads,
  breakersRead,
  statusRead,
  ...runReads,
  replayRead,
  undoPreview(inverses, mint),
  auditRead(auditedSubjects),
  explainRead(writes),
];

export const chores: Chore[] = [
  expireLeases,
  expireProposals,
  expireSessions,
  expireClaims,
  fireSchedules,
  forgetExpired,
  sweepBlobs,
  sweepImports,
  deliverNotices,
  mergeWords,
];

const all = [...writes, ...reads, ...maintenanceOperations];

export type Operation = Write | Read | Maintenance;

/** Every operation, declared once. Each door is derived from this list. */
export const catalog: Operation[] = all;

/** The operations by name, with their exact input and output types. */
export type Catalog = { [Each in (typeof all)[number] as Each["name"]]: Each };

const byName = new Map(catalog.map((operation) => [operation.name, operation]));

export function operationNamed(name: string): Operation {
  const operation = byName.get(name);
  if (!operation) throw new Error(`The catalog has no operation ${name}`);
  return operation;
}
