import { randomUUID } from "node:crypto";
import { signToken } from "../../domain/account/sign.ts";

/** The token of a share link that `issuer` signs. It allows all that a link can, unless `claims` say otherwise. */
export const linkTo = (sub, issuer, claims = {}) =>
  signToken(
    { sub, iss: issuer.id, perm: ["comment", "version:create"], jti: randomUUID(), ...claims },
    issuer.secretKey,
  );

/** A server that is not loopback-only, so that its accounts are strangers to each other. */
export const AMONG_STRANGERS = { RIPLOG_PUBLIC_URL: "http://riplog.test", RIPLOG_REGISTRATION: "open" };
