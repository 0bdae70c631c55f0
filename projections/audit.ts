import sql from "sql-template-tag";
import { ReasonGiven } from "../domain/audit/events.ts";
import type { Commit } from "../domain/commit.ts";
import { RunUndone } from "../domain/undo/events.ts";
import { attemptReasons, attempts, attemptTags, operatorTag, ownerTag } from "../readmodels/audit/tables.ts";
import { on, type Projection, type Rows } from "./projection.ts";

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

const undone = on(RunUndone, ({ rolledBack, reinstated }, { rows }) =>
  rows.run(
    attempts,
    sql`
      update attempts set result = case when position = any(${rolledBack}::bigint[]) then 'rolled_back' else 'applied' end
      where position = any(${[...rolledBack, ...reinstated]}::bigint[])`,
  ),
);

export const auditProjections: Projection[] = [
  { tables: [attempts, attemptTags], reactions: [undone], onCommit: record },
  {
    tables: [attemptReasons],
    reactions: [
      on(ReasonGiven, ({ reason = null }, { rows, position }) =>
        rows.insert(attemptReasons, { position, reason }),
      ),
    ],
  },
];
