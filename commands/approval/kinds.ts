import type { Proposal } from "../../domain/approval/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import type { NewEvent } from "../../domain/event.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { PROPOSAL_KIND } from "../../domain/schedule/terms.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { connectionCall } from "../connection/send.ts";
import { start } from "../effect/admit.ts";
import { send } from "../effect/carry-out.ts";
import type { Effect, EffectKind } from "../effect/kind.ts";
import type { Deciding, Working } from "../operation.ts";
import { confirm } from "../schedule/confirm.ts";
import { toolEffect } from "../tool/effect.ts";

/** What approving does, for one kind of thing that `hold` can put before an operator. */
export interface ProposalKind {
  name: string;
  /**
   * Runs in the writer, as the account that proposed it, which still has the mount, and with neither's breaker open.
   * Its events commit with the approval. Should it refuse, the proposal stays pending.
   */
  approve(
    proposal: Proposal,
    mount: HeldMount,
    scope: Deciding<AccountCaller>,
  ): Promise<{ events: NewEvent[]; next?: object }>;
  /** Runs after that commit, at most once, with what `approve` gave as `next`. */
  follow?(next: object, scope: Working): Promise<unknown>;
}

const ofEffect = <Request extends JsonObject, Result>(kind: EffectKind<Request, Result>): ProposalKind => ({
  name: kind.name,
  async approve({ id, request }, mount, scope) {
    const { events, effect } = await start(kind, { mount, request: request as Request }, id, scope);
    return { events, next: effect };
  },
  follow: (effect, scope) => send(kind, effect as Effect<Request>, scope),
});

const PROPOSAL_KINDS: ProposalKind[] = [
  ofEffect(toolEffect),
  ofEffect(connectionCall),
  { name: PROPOSAL_KIND, approve: confirm },
];

export function proposalKind(name: string): ProposalKind {
  const kind = PROPOSAL_KINDS.find((each) => each.name === name);
  if (!kind) throw new Error(`This release does not know proposals of the kind ${name}`);
  return kind;
}
