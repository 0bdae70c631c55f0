import Type, { type Static } from "typebox";
import { invalid } from "../errors.ts";
import { isJsonObject } from "../json.ts";
import { isoMs } from "../time.ts";

/** Something that a harness or the server must have before an implementation can be used. */
export const Capability = Type.Union([
  Type.Object({ type: Type.Literal("server-credential"), kind: Type.String() }),
  Type.Object({ type: Type.Literal("local-cli"), name: Type.String() }),
  Type.Object({ type: Type.Literal("local-config-file"), path: Type.String(), key: Type.String() }),
  Type.Object({ type: Type.Literal("browser-auth"), origin: Type.String() }),
  Type.Object({ type: Type.Literal("local-shell") }),
  Type.Object({ type: Type.Literal("file-write") }),
]);
export type Capability = Static<typeof Capability>;

const MAX_CLAIMS = 200;

/** What a harness says that it has. One of a type that no tool here asks for is harmless, and matches nothing. */
export function claimsIn(given: unknown): object[] {
  if (!Array.isArray(given) || given.length > MAX_CLAIMS)
    throw invalid(
      "capabilities",
      `must be an array of at most ${MAX_CLAIMS} objects`,
      "INVALID_CAPABILITIES",
    );
  const bad = given.findIndex((claim) => !isJsonObject(claim) || typeof claim.type !== "string");
  if (bad < 0) return given;
  throw invalid(["capabilities", bad], "must be an object with a type", "INVALID_CAPABILITIES");
}

export const isClaimed = (needed: Capability, claims: object[]) =>
  claims.some((claim) =>
    Object.entries(needed).every(([field, value]) => Reflect.get(claim, field) === value),
  );

/** When a harness looked at its machine, which cannot be later than now. */
export function probeTime(probedAt: unknown, now: string): string {
  if (probedAt === undefined || probedAt === "fresh") return now;
  const ms = typeof probedAt === "string" ? isoMs(probedAt) : Number.NaN;
  if (Number.isNaN(ms))
    throw invalid("probedAt", "must be `fresh` or an ISO 8601 time with its zone", "INVALID_PROBED_AT");
  return new Date(Math.max(0, Math.min(ms, Date.parse(now)))).toISOString();
}
