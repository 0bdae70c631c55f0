import type { Write } from "../../commands/operation.ts";
import { holderOf, principalOf } from "../../domain/caller.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { digest } from "../../domain/mint.ts";
import { secretFields } from "../../domain/schema.ts";
import type { Scope, Secrets } from "../../readmodels/scope.ts";
import type { Recorded } from "../log/commits.ts";
import type { Entry } from "../vault/seal.ts";

/** A caller's idempotency key, and the request that it was sent with. */
export interface Claim {
  key: string;
  request: string;
}

/** An anonymous caller's answer is protected by nothing but the key, which therefore has to be a secret. */
const MIN_ANONYMOUS_LENGTH = 32;

export function claimOf(
  key: string,
  operation: Write,
  input: Record<string, unknown>,
  { caller, secrets }: Scope,
): Claim {
  if (!/^[!-~]{1,255}$/.test(key))
    throw invalid("Idempotency-Key", "must be 1 to 255 visible ASCII characters");
  if (!principalOf(caller) && key.length < MIN_ANONYMOUS_LENGTH) {
    throw invalid(
      "Idempotency-Key",
      `must be ${MIN_ANONYMOUS_LENGTH} or more random characters when not signed in`,
    );
  }
  const fields = Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1));
  const holder = [caller.operatorId, holderOf(caller) ?? operation.registers?.(input)].join("");
  // A plain hash of a request would give its password away to anyone who can try enough of them.
  const hash = secretFields(operation.input).length > 0 ? secrets.fingerprint : digest;
  return { key: digest(`${holder}\n${key}`), request: hash(JSON.stringify([operation.name, fields])) };
}

/** The vault entry that lets a retry be given the first answer. With `secrets` the answer is encrypted. */
export function receiptOf({ request }: Claim, answer: unknown, secrets?: Secrets): Entry["value"] {
  return secrets ? { request, encrypted: secrets.seal(JSON.stringify(answer)) } : { request, answer };
}

export function firstAnswer({ commit, entries }: Recorded, claim: Claim, secrets: Secrets): unknown {
  const receipt = entries?.[commit.events.length]?.value;
  if (!receipt) throw refuse("ANSWER_ERASED", `That key was used at position ${commit.position}.`);
  if (receipt.request !== claim.request) {
    throw refuse(
      "IDEMPOTENCY_CONFLICT",
      `That key was used at position ${commit.position} for another request.`,
    );
  }
  return typeof receipt.encrypted === "string" ? JSON.parse(secrets.open(receipt.encrypted)) : receipt.answer;
}
