import { within } from "../../domain/account/key.ts";
import { refuse } from "../../domain/errors.ts";
import type { Mint } from "../../domain/mint.ts";
import { bareCode, sixDigits, typedCode } from "../../domain/operator/codes.ts";
import { CodeEnded, CodeIssued } from "../../domain/operator/events.ts";
import { Code } from "../../domain/operator/state.ts";
import { DAY_MS, later, MINUTE_MS } from "../../domain/time.ts";
import type { Scope } from "../../readmodels/scope.ts";
import type { Deciding, Working } from "../operation.ts";

type Kind = Code["kind"];

const TEN_MINUTES = 10 * MINUTE_MS;

/** The shorter a code, the fewer wrong guesses at it are allowed. */
const KINDS: Record<Kind, { noun: string; draw(mint: Mint): string; lifetimeMs: number; guesses: number }> = {
  link: { noun: "link code", draw: sixDigits, lifetimeMs: TEN_MINUTES, guesses: 10 },
  connection: { noun: "connection code", draw: typedCode, lifetimeMs: TEN_MINUTES, guesses: 1000 },
  invitation: {
    noun: "invitation",
    draw: (mint) => mint.token("ripinv_"),
    lifetimeMs: 7 * DAY_MS,
    guesses: Infinity,
  },
};

const fingerprintOf = (kind: Kind, code: string, { secrets }: Scope) =>
  secrets.fingerprint(`${kind}\n${bareCode(code)}`);

export async function issueCode(
  {
    kind,
    issuer,
    signed = false,
    admin = false,
  }: Pick<Code, "kind" | "issuer"> & Partial<Pick<Code, "signed" | "admin">>,
  scope: Deciding,
) {
  for (;;) {
    const code = KINDS[kind].draw(scope.mint);
    const fingerprint = fingerprintOf(kind, code, scope);
    if (await scope.world.get(Code, fingerprint)) continue;
    const keyExpiresAt = scope.key?.expiresAt ?? null;
    const expiresAt = within(keyExpiresAt, later(scope.now, KINDS[kind].lifetimeMs));
    const event = CodeIssued.of({ fingerprint, kind, issuer, signed, admin, keyExpiresAt, expiresAt });
    return { code, expiresAt, event };
  }
}

/** A code that `guessCode` has counted. Only that one may be redeemed, or the count could be sidestepped. */
export interface Guessed {
  kind: Kind;
  fingerprint: string | undefined;
}

async function liveCode(fingerprint: string, { world, now }: Scope) {
  const code = await world.get(Code, fingerprint);
  return code && code.expiresAt > now ? code : undefined;
}

/**
 * For `prepare`. A wrong code is left for the decision to refuse, so that a retry of the write that spent it
 * still gets its first answer. An operator has a count of their own, and all other callers share one.
 */
export async function guessCode(kind: Kind, code: string, scope: Working): Promise<Guessed> {
  const counted = { at: `${kind} code ${scope.caller.operatorId}`, limit: KINDS[kind].guesses };
  const found = await scope.guess(counted, () => liveCode(fingerprintOf(kind, code, scope), scope));
  return { kind, fingerprint: found?.id };
}

/** Unknown, used and expired look alike. */
export async function redeemCode({ kind, fingerprint }: Guessed, scope: Deciding) {
  const code = fingerprint && (await liveCode(fingerprint, scope));
  if (!code) throw refuse("INVALID_CODE", `That ${KINDS[kind].noun} is unknown, used or expired.`);
  return { ...code, issuer: code.issuer ?? "", ended: CodeEnded.of({ fingerprint: code.id }) };
}

/** Ends an account's link code, or an operator's invitations and connection codes. */
export async function endCodesOf(issuer: string, { world }: Scope) {
  return (await world.find(Code, { issuer })).map(({ id }) => CodeEnded.of({ fingerprint: id }));
}
