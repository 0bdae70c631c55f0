import Type, { type Static } from "typebox";
import { Count, Time, Uuid } from "../schema.ts";

export const Finding = Type.Object({
  kind: Type.String(),
  message: Type.String(),
  url: Type.Optional(Type.String()),
  metadata: Type.Optional(
    Type.Object({ location: Type.Object({ url: Type.String(), lineNumber: Count, columnNumber: Count }) }),
  ),
});
export type Finding = Static<typeof Finding>;

const Findings = Type.Array(Finding);

/** What a browser saw of a page. */
export const Observations = Type.Object({
  loadTimeMs: Count,
  errors: Findings,
  warnings: Findings,
  accessibility: Findings,
  overflow: Findings,
  blockedNetworkAttempts: Findings,
});
export type Observations = Static<typeof Observations>;

export const Validation = Type.Object({
  ok: Type.Boolean(),
  errorCount: Count,
  warningCount: Type.Integer({ description: "Warnings, accessibility and overflow together." }),
  revisionId: Uuid,
  validatedAt: Time,
  ...Observations.properties,
});
export type Validation = Static<typeof Validation>;

export const verdict = (seen: Observations, revisionId: string, validatedAt: string): Validation => ({
  ok: seen.errors.length === 0,
  errorCount: seen.errors.length,
  warningCount: seen.warnings.length + seen.accessibility.length + seen.overflow.length,
  revisionId,
  validatedAt,
  ...seen,
});
