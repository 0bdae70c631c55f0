import type { Commit } from "../domain/commit.ts";
import { attempts, attemptTags, operatorTag, ownerTag } from "../readmodels/audit/tables.ts";
import type { Projection, Rows } from "./projection.ts";

function record(commit: Commit, rows: Rows): void {
  const { position, subjects, account_id: accountId, error } = commit;
  rows.insert(attempts, {
    position,
    runId: commit.run_id,
    occurredAt: commit.occurred_at,
    actor: commit.actor,
    accountId,
    operatorId: commit.operator_id ?? null,
    command: commit.command,
    result: error ? "refused" : "applied",
    error: error ?? null,
    count: commit.count ?? 1,
    subjects,
    events: commit.events.map((event) => event.type),
  });

  const tags = new Set(Object.keys(subjects));
  for (const owner of Object.values(subjects)) {
    if (owner && owner !== accountId && !error) tags.add(ownerTag(owner));
  }
  if (commit.operator_id) tags.add(operatorTag(commit.operator_id));
  for (const tag of tags) rows.insert(attemptTags, { tag, position });
}

export const auditProjections: Projection[] = [{ tables: [attempts, attemptTags], onCommit: record }];
