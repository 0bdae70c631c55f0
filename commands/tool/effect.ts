import { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { succeeded } from "../../domain/effect/outcome.ts";
import { refuse } from "../../domain/errors.ts";
import type { JsonObject } from "../../domain/schema.ts";
import { excerpt } from "../../domain/text.ts";
import { fitted } from "../../domain/tool/cells.ts";
import { withoutSecrets } from "../../domain/tool/credentials.ts";
import type { Implementation } from "../../domain/tool/kinds.ts";
import { addressOf } from "../../domain/tool/mailbox.ts";
import { credentialKindsOf } from "../../domain/tool/resolve.ts";
import { openCredential } from "../../readmodels/credential/open.ts";
import { held } from "../../readmodels/mount/subject.ts";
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
  /** A credential says where a call goes and who it is from, so one that has changed would make it another call. */
  credentialPrint: string;
  args: JsonObject;
  address?: string;
  tableId?: string;
  rowId?: string;
};

async function credentialOf(accountId: string, kind: string, scope: Scope) {
  const credential = await openCredential(accountId, kind, scope);
  if (!credential) throw refuse("TOOL_UNAVAILABLE", `The server credential ${kind} has been removed.`);
  return { credential, credentialPrint: scope.secrets.fingerprint(JSON.stringify([accountId, credential])) };
}

/** Checks a call against the credential as it is now, and refuses before anything leaves. */
async function readied(
  { impl, credentialKind, args, address, ...asked }: ToolRequest,
  accountId: string,
  scope: Scope,
) {
  const sender = SENDERS.get(impl);
  const { credential, credentialPrint } = await credentialOf(accountId, credentialKind, scope);
  if (!sender) throw new Error(`${impl} sends nothing`);
  if (credentialPrint !== asked.credentialPrint)
    throw refuse(
      "PROPOSAL_STALE",
      `The server credential ${credentialKind} has changed since this was asked for.`,
    );
  return { credential, ...sender({ args, credential, address }) };
}

export const toolEffect: EffectKind<ToolRequest, JsonObject> = {
  name: "tool",
  summary: ({ bind, impl, args }) => `${bind} (${impl}) ${JSON.stringify(args)}`,
  // The row commits as `pending` before anything leaves, so that even a crash leaves a trace in the table.
  async begin(request, given, scope) {
    const mount = await held(given, scope.world);
    const tool = mount.agent?.manifest.tools?.find(({ bind }) => bind === request.bind);
    if (!tool) throw refuse("PROPOSAL_STALE", `The agent no longer has a tool ${request.bind}.`);
    const { cells } = await readied(request, scope.caller.accountId, scope);
    const { events, ...row } = await recordRow({ mount, tool }, { ...cells, status: "pending" }, scope);
    return { events, request: { ...request, ...row } };
  },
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

export async function toolRequest(
  { mount, tool }: Bound,
  impl: Implementation,
  args: JsonObject,
  scope: Scope<AccountCaller>,
): Promise<ToolRequest> {
  const [credentialKind = ""] = credentialKindsOf(impl);
  const { credentialPrint } = await credentialOf(scope.caller.accountId, credentialKind, scope);
  return { bind: tool.bind, impl: impl.id, credentialKind, credentialPrint, args, address: addressOf(mount) };
}

export const startSending = async (
  bound: Bound,
  impl: Implementation,
  args: JsonObject,
  scope: Deciding<AccountCaller>,
) => admit(toolEffect, { mount: bound.mount, request: await toolRequest(bound, impl, args, scope) }, scope);
