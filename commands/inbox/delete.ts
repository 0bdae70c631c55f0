import Type, { type Static } from "typebox";
import { deleteArtifact, isUnused } from "../../domain/artifact/lifecycle.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import type { NewEvent } from "../../domain/event.ts";
import { Fields, isUuid } from "../../domain/schema.ts";
import { ThreadDeleted } from "../../domain/thread/events.ts";
import { usedArtifactSubject } from "../../readmodels/artifact/usage.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { threadSubject } from "../../readmodels/thread/subject.ts";
import { write } from "../operation.ts";
import { Item, Items } from "./items.ts";

const Skipped = Type.Object({ ...Item.properties, reason: Type.Enum(["not_owner", "not_found", "failed"]) });
type Skipped = Static<typeof Skipped>;

type Verdict = NewEvent[] | Skipped["reason"];

async function threadVerdict(id: string, scope: Scope<AccountCaller>, doomed: string[]): Promise<Verdict> {
  const thread = await threadSubject.find(id, scope);
  if (!thread) return "not_found";
  if (thread.createdBy !== scope.caller.accountId) return "not_owner";
  const goesWithArtifact = thread.artifactId !== null && doomed.includes(thread.artifactId);
  return goesWithArtifact ? [] : [ThreadDeleted.of({ threadId: thread.id })];
}

async function artifactVerdict(id: string, scope: Scope<AccountCaller>): Promise<Verdict> {
  const artifact = isUuid(id) ? await usedArtifactSubject.find(id, scope) : undefined;
  if (!artifact) return "not_found";
  if (artifact.ownerId !== scope.caller.accountId) return "not_owner";
  return isUnused.blocks(artifact, scope) ? "failed" : deleteArtifact(artifact);
}

export const deleteFromInbox = write({
  name: "inbox.delete",
  summary: "Erase threads and artifacts that you own, for everybody and for good. Any others are skipped.",
  routes: ["POST /v0/inbox/delete"],
  access: "account",
  input: Fields({ items: Items(Item) }),
  output: Type.Object({ deleted: Type.Array(Item), skipped: Type.Array(Skipped) }),
  async decide({ input: { items } }, scope) {
    const events: NewEvent[] = [];
    const deleted: Item[] = [];
    const skipped: Skipped[] = [];
    // Artifacts go first, since each takes its comments with it.
    for (const subject_type of ["artifact", "thread"] as const) {
      const doomed = deleted.map((item) => item.subject_id);
      const named = items.filter((item) => item.subject_type === subject_type);
      for (const subject_id of new Set(named.map((item) => item.subject_id.toLowerCase()))) {
        const verdictOn = subject_type === "thread" ? threadVerdict : artifactVerdict;
        const verdict = await verdictOn(subject_id, scope, doomed);
        if (typeof verdict === "string") {
          skipped.push({ subject_type, subject_id, reason: verdict });
        } else {
          deleted.push({ subject_type, subject_id });
          events.push(...verdict);
        }
      }
    }
    return { events, answer: () => ({ deleted, skipped }) };
  },
});
