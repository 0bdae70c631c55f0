import { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { succeeded } from "../../domain/effect/outcome.ts";
import { refuse } from "../../domain/errors.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { excerpt, fitted } from "../../domain/tool/cells.ts";
import { withoutSecrets } from "../../domain/tool/credentials.ts";
import type { Implementation } from "../../domain/tool/kinds.ts";
import { addressOf } from "../../domain/tool/mailbox.ts";
import { credentialKindsOf } from "../../domain/tool/resolve.ts";
import { openCredential } from "../../readmodels/credential/open.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { admit } from "../effect/admit.ts";
import { type EffectKind, SEND_MS } from "../effect/kind.ts";
import type { Deciding } from "../operation.ts";
import { updateRow } from "../table/write-rows.ts";
import type { Bound } from "./binding.ts";
import { SENDERS } from "./implementations.ts";
import { recordRow } from "./record.ts";

const MAX_MESSAGE_LENGTH = 600;

export type ToolRequest = {
  bind: string;
  impl: string;
  credentialKind: string;
  args: JsonObject;
  address?: string;
  tableId?: string;
  rowId?: string;
};

/** Checks a call against the credential as it is now, and refuses before anything leaves. */
async function readied(
  { impl, credentialKind, args, address }: ToolRequest,
  accountId: string,
  scope: Scope,
) {
  const sender = SENDERS.get(impl);
  const credential = await openCredential(accountId, credentialKind, scope);
  if (!sender) throw new Error(`${impl} sends nothing`);
  if (!credential)
    throw refuse("TOOL_UNAVAILABLE", `The server credential ${credentialKind} has been removed.`);
  return { credential, ...sender({ args, credential, address }) };
}

export const toolEffect: EffectKind<ToolRequest, JsonObject> = {
  name: "tool",
  async send({ effectId, accountId, request }, scope) {
    const { credential, send } = await readied(request, accountId, scope);
    const outcome = await send({ egress: scope.egress, timeoutMs: SEND_MS, now: scope.now });
    if (outcome.status === "succeeded")
      return succeeded({ status: "sent", ...outcome.result, effect_id: effectId, row_id: request.rowId });
    return { ...outcome, message: excerpt(withoutSecrets(outcome.message, credential), MAX_MESSAGE_LENGTH) };
  },
  async land(outcome, { effectId, request: { tableId, rowId: row } }, scope) {
    const table = tableId && (await scope.world.get(Artifact, tableId));
    if (!table || !row) return { events: [] };
    const cells =
      outcome.status === "succeeded"
        ? { ...outcome.result, sent_at: scope.now }
        : { status: outcome.status, error: outcome.message, effect_id: effectId };
    return { events: (await updateRow(table, { row, data: fitted(cells, table.columns) }, scope)).events };
  },
};

/** The row commits as `pending` before anything leaves, so that even a crash leaves a trace in the table. */
export async function startSending(
  bound: Bound,
  impl: Implementation,
  args: JsonObject,
  scope: Deciding<AccountCaller>,
) {
  const { mount, tool } = bound;
  const [credentialKind = ""] = credentialKindsOf(impl);
  const call = { bind: tool.bind, impl: impl.id, credentialKind, args, address: addressOf(mount) };
  const { cells } = await readied(call, scope.caller.accountId, scope);
  const { events, ...row } = await recordRow(bound, { ...cells, status: "pending" }, scope);
  return admit(toolEffect, { mount, request: { ...call, ...row }, events }, scope);
}
