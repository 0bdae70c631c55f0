import type { Static } from "typebox";
import { entity } from "../entity.ts";
import {
  CodeEnded,
  CodeIssued,
  type CodeKind,
  KeypairHeld,
  LoginEnded,
  LoginStarted,
  OperatorJoined,
  PasswordSet,
} from "./events.ts";

/** A person with a password. */
export interface Operator {
  id: string;
  name: string;
  admin: boolean;
  passwordHash: string | null;
  joinedAt: string;
}

export const Operator = entity<Operator>("operator", {
  owner: () => null,
  evolve: (on) => [
    on.create(OperatorJoined, "operatorId", ({ name, admin, passwordHash = null }, origin) => ({
      name,
      admin,
      passwordHash,
      joinedAt: origin.occurredAt,
    })),
    on.change(PasswordSet, "operatorId", (_operator, { passwordHash = null }) => ({ passwordHash })),
  ],
});

/** What an operator gets for their password. Its id is the digest of its token. */
export interface Login {
  id: string;
  operatorId: string;
  expiresAt: string;
}

export const Login = entity<Login>("login", {
  evolve: (on) => [
    on.create(LoginStarted, "loginDigest", ({ operatorId, expiresAt }) => ({ operatorId, expiresAt })),
    on.change(LoginEnded, "loginDigest", () => null),
  ],
});

/** A secret that works once. A plain hash of a short one could be reversed, so its id is a keyed one. */
export interface Code {
  id: string;
  kind: Static<typeof CodeKind>;
  /** The account of a link code, and the operator of any other. None where the store's holder invited. */
  issuer: string | null;
  /** A link code that was asked for with the account's signature. */
  signed: boolean;
  /** An invitation that makes an admin. */
  admin: boolean;
  /** When the API key that asked for it ends. Neither the code nor a key that it is traded for lasts longer. */
  keyExpiresAt: string | null;
  expiresAt: string;
}

export const Code = entity<Code>("code", {
  evolve: (on) => [
    on.create(CodeIssued, "fingerprint", ({ fingerprint: _, ...terms }) => terms),
    on.change(CodeEnded, "fingerprint", () => null),
  ],
});

/** The private key of an account that the server made. Its id is the account's. */
export interface HeldKeypair {
  id: string;
  sealedSecretKey: string | null;
}

export const HeldKeypair = entity<HeldKeypair>("keypair", {
  evolve: (on) => [
    on.create(KeypairHeld, "accountId", ({ sealedSecretKey = null }) => ({ sealedSecretKey })),
  ],
});
