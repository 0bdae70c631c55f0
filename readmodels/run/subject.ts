import sql from "sql-template-tag";
import { Account } from "../../domain/account/state.ts";
import { principalOf } from "../../domain/caller.ts";
import { NOTHING_SPENT } from "../../domain/policy/terms.ts";
import { Run } from "../../domain/run/state.ts";
import { type Attempt, attempts } from "../audit/tables.ts";
import type { Scope, World } from "../scope.ts";
import type { Subject } from "../subject.ts";

/** Only the account or operator that opened a run sees it, and so nobody else can write in it. */
export const runSubject: Subject<Run> = {
  kind: "run",
  missing: "RUN_NOT_FOUND",
  async find(id, { world, caller }) {
    const run = await world.get(Run, id);
    return run && principalOf(run) === principalOf(caller) ? run : undefined;
  },
  id: (run) => run.id,
};

/** The caller is the operator of the run's account, and is not acting as another. */
export async function supervisesRun({ world, caller }: Scope, { accountId }: Run): Promise<boolean> {
  if (!caller.operatorId || !accountId || (caller.accountId ?? accountId) !== accountId) return false;
  return (await world.get(Account, accountId))?.operatorId === caller.operatorId;
}

async function oversees(scope: Scope, run: Run): Promise<boolean> {
  const { caller } = scope;
  return caller.admin || principalOf(run) === principalOf(caller) || supervisesRun(scope, run);
}

/** A run that the caller may stop: their own, or one of an account that they supervise. An admin may stop any. */
export const overseenRunSubject: Subject<Run> = {
  ...runSubject,
  async find(id, scope) {
    const run = await scope.world.get(Run, id);
    return run && (await oversees(scope, run)) ? run : undefined;
  },
};

/** Those too that an operator opened in the caller's name, and writes that were runs of their own. */
export const seenRunSubject: Subject<Run> = {
  ...runSubject,
  async find(id, scope) {
    const run = (await scope.world.get(Run, id)) ?? (await runOfOneWrite(id, scope.world));
    if (!run) return undefined;
    const own = run.accountId !== null && run.accountId === scope.caller.accountId;
    return own || (await oversees(scope, run)) ? run : undefined;
  },
};

/** A large write is several attempts, and the last says how it went. */
async function runOfOneWrite(id: string, world: World): Promise<Run | undefined> {
  const ofRun = sql`select ${attempts.fields} from attempts where run_id = ${id} order by position`;
  const [[first], [last]] = await Promise.all([
    world.query<Attempt>(sql`${ofRun} limit 1`),
    world.query<Attempt>(sql`${ofRun} desc limit 1`),
  ]);
  if (!first || !last) return undefined;
  return {
    id,
    position: first.position,
    accountId: first.accountId,
    operatorId: first.operatorId,
    parentId: null,
    mountId: null,
    spent: NOTHING_SPENT,
    label: last.command,
    status: last.error ? "failed" : "succeeded",
    exitCode: null,
    signal: null,
    reason: last.error,
    startedAt: first.occurredAt,
    endedAt: last.occurredAt,
  };
}
