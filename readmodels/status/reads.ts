import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { mountLabel } from "../../domain/mount/name.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { RUN_STATUSES } from "../../domain/run/state.ts";
import { Count, Fields, Nullable, PageSize, Time, Uuid } from "../../domain/schema.ts";
import { aliasOf } from "../account/subject.ts";
import { hasStatus, isProposedBy } from "../approval/reads.ts";
import { BreakerView, breakerView, OpenBreaker, openBreakers } from "../breaker/reads.ts";
import { isOverseen } from "../mount/overseen.ts";
import { held } from "../mount/subject.ts";
import { mounts } from "../mount/tables.ts";
import { rangeOf } from "../newest.ts";
import { read } from "../operation.ts";
import { cutPage } from "../paging.ts";
import { PolicyView, policyView } from "../policy/view.ts";
import { andIf, type Scope } from "../scope.ts";
import { WebhookView, webhooksOf } from "../webhook/reads.ts";

const MountStatus = Type.Object({
  id: Uuid,
  mount: Type.String(),
  account: Nullable(Type.String({ description: "The alias or id of its owner." })),
  team: Nullable(Type.String()),
  policy: PolicyView,
  breaker: Nullable(BreakerView),
  pending_proposals: Count,
  baseline_version: Count,
  /** Null once its agent has been deleted. */
  agent_version: Nullable(Count),
  drifted: Type.Boolean(),
  last_run: Nullable(Type.Object({ run_id: Uuid, status: Type.Enum(RUN_STATUSES), started_at: Time })),
});

interface Row extends Mount {
  pending: number;
  runId: string | null;
  runStatus: (typeof RUN_STATUSES)[number];
  runStartedAt: string;
}

async function mountStatus(row: Row, scope: Scope): Promise<Static<typeof MountStatus>> {
  const { agent, team } = await held(row, scope.world);
  return {
    id: row.id,
    mount: mountLabel(row),
    account: (await aliasOf(scope.world, row.ownerId)) ?? row.ownerId,
    team: team?.slug ?? null,
    policy: await policyView(row, scope),
    breaker: row.breaker && breakerView(row.breaker),
    pending_proposals: row.pending,
    baseline_version: row.agentVersion,
    agent_version: agent?.version ?? null,
    drifted: (agent?.version ?? 0) > row.agentVersion,
    last_run: row.runId ? { run_id: row.runId, status: row.runStatus, started_at: row.runStartedAt } : null,
  };
}

/** Every read model is projected with its commit, but for the search index. */
async function projectionLag({ world }: Scope, head: number): Promise<number> {
  const [oldest] = await world.query<{ position: number }>(
    sql`select position from search_backlog order by position limit 1`,
  );
  return oldest ? Math.max(head - oldest.position + 1, 1) : 0;
}

const OF_MOUNT = rangeOf("mount_id", sql`mounts.id`);

export const statusRead = read({
  name: "status",
  summary:
    "Show every mount of yours, or of the accounts that you supervise, and how the server is keeping up.",
  routes: ["GET /v0/status"],
  access: "signed-in",
  input: Fields({ limit: PageSize(500, 500), cursor: Type.Optional(Uuid) }),
  output: Type.Object({
    mounts: Type.Array(MountStatus),
    next_cursor: Nullable(Uuid),
    breakers: Type.Array(OpenBreaker),
    log: Type.Object({ head: Count }),
    projections: Type.Object({ lag: Count }),
    /** Null without NATS, and offline. */
    nats: Nullable(Type.Object({ connected: Type.Boolean(), published: Count, lag: Type.Integer() })),
    webhooks: Type.Array(WebhookView),
  }),
  async handle({ limit = 500, cursor }, scope) {
    const { world, caller, now } = scope;
    const head = scope.history.head();
    const found = await world.query<Row>(sql`
      select ${mounts.fields}, run.id as "runId", run.status as "runStatus", run.started_at as "runStartedAt",
        (select count(*) from proposals
         where mount_id = mounts.id and ${hasStatus("pending", now)} and ${isProposedBy(scope)}) as pending
      from mounts
      left join lateral (
        select id, status, started_at from runs where ${OF_MOUNT.where} order by ${OF_MOUNT.newestFirst} limit 1
      ) as run on true
      where ${isOverseen(caller)} ${andIf(cursor, sql`mounts.id > ${cursor}`)}
      order by mounts.id
      limit ${limit + 1}`);
    const { page, next_cursor } = cutPage(found, limit, ({ id }) => id);
    const ownerId = caller.accountId ?? caller.operatorId;
    return {
      mounts: await Promise.all(page.map((row) => mountStatus(row, scope))),
      next_cursor,
      breakers: await openBreakers(scope),
      log: { head },
      projections: { lag: await projectionLag(scope, head) },
      nats: scope.relayStatus() ?? null,
      webhooks: ownerId ? await webhooksOf(ownerId, world) : [],
    };
  },
});
