import sql from "sql-template-tag";
import { EffectFailed, EffectLost, EffectStarted, EffectSucceeded } from "../domain/effect/events.ts";
import { Outbox } from "../domain/effect/state.ts";
import { Unmounted } from "../domain/mount/events.ts";
import { effectOutcomes, effects, type OutcomeRow, outboxes } from "../readmodels/effect/tables.ts";
import { keep, on, type Projecting, type Projection } from "./projection.ts";

const ended =
  (status: OutcomeRow["status"]) =>
  (data: { mountId: string; effectId: string; outcome?: string }, { rows, occurredAt }: Projecting) => {
    const { mountId, effectId: id, outcome = null } = data;
    rows.insert(effectOutcomes, { mountId, id, status, outcome, endedAt: occurredAt });
  };

const history: Projection = {
  tables: [effects, effectOutcomes],
  reactions: [
    on(
      EffectStarted,
      ({ effectId: id, request = null, ...started }, { rows, accountId, runId, occurredAt }) =>
        rows.insert(effects, { ...started, id, accountId, runId, request, startedAt: occurredAt }),
    ),
    on(EffectSucceeded, ended("succeeded")),
    on(EffectFailed, ended("failed")),
    on(EffectLost, ended("unknown")),
    on(Unmounted, ({ mountId }, { rows }) => {
      rows.run(effects, sql`delete from effects where mount_id = ${mountId}`);
      rows.run(effectOutcomes, sql`delete from effect_outcomes where mount_id = ${mountId}`);
    }),
  ],
};

export const effectProjections = [keep(Outbox, outboxes), history];
