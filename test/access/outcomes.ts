/** An outcome is one of these, or `omitted` for a success that withholds or skips the subject, or an error code. */
export const ALLOWED = ["ok", "shown"];

/** For lists, which succeed for everybody: whether the scene's mark is in the answer. */
export const listed = ({ seen }) => (seen ? "shown" : "omitted");

const accounts = (outcome) => ({
  owner: outcome,
  collaborator: outcome,
  member: outcome,
  exMember: outcome,
  stranger: outcome,
});

/** Every caller gets `outcome`, but for the exceptions. */
export const everyone = (outcome, exceptions = {}) => ({
  ...accounts(outcome),
  guest: outcome,
  anonymous: outcome,
  ...exceptions,
});

/** Every account gets `outcome` and the others are told to sign in, but for the exceptions. */
export const signedIn = (outcome, exceptions = {}) =>
  everyone("UNAUTHORIZED", { ...accounts(outcome), ...exceptions });

/** Unless a row says otherwise, a read-only key reads as its owner and writes nothing, and a revoked one does nothing. */
export const withKeys = (expected, kind) => ({
  readOnlyKey: kind === "write" ? "READ_ONLY_KEY" : expected.owner,
  revokedKey: "UNAUTHORIZED",
  ...expected,
});

/** Of the artifact in `scenes.ts`. */
export const readers = everyone("NOT_FOUND", { owner: "ok", member: "ok", guest: "ok" });
export const editors = signedIn("NOT_FOUND", { owner: "ok", member: "ok" });
export const ownerAlone = signedIn("NOT_FOUND", { owner: "ok", member: "FORBIDDEN" });
