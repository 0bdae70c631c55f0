import { entity } from "../entity.ts";
import { Matching } from "../schema.ts";
import { CredentialRemoved, CredentialReplaced, CredentialStored } from "./events.ts";

export const CredentialKind = Matching(
  /^[a-z0-9][a-z0-9_-]{0,63}$/,
  "1 to 64 lowercase letters, digits, hyphens or underscores, starting with a letter or digit",
);

/** What the server uses, on an account's behalf, for one kind of tool. */
export interface Credential {
  id: string;
  accountId: string;
  kind: string;
  sealed: string;
  updatedAt: string;
}

export const credentialId = ({ accountId, kind }: { accountId: string; kind: string }) =>
  `${accountId}/${kind}`;

export const Credential = entity<Credential>("credential", {
  owner: (credential) => credential.accountId,
  evolve: (on) => [
    on.create(CredentialStored, credentialId, ({ accountId, kind, sealed = "" }, { occurredAt }) => ({
      accountId,
      kind,
      sealed,
      updatedAt: occurredAt,
    })),
    on.change(CredentialReplaced, credentialId, (_credential, { sealed = "" }, { occurredAt }) => ({
      sealed,
      updatedAt: occurredAt,
    })),
    on.change(CredentialRemoved, credentialId, () => null),
  ],
});
