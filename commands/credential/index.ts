import Type from "typebox";
import { CredentialRemoved, CredentialReplaced, CredentialStored } from "../../domain/credential/events.ts";
import { Credential, CredentialKind, credentialId } from "../../domain/credential/state.ts";
import { invalid } from "../../domain/errors.ts";
import { Fields, Secret } from "../../domain/schema.ts";
import { write } from "../operation.ts";

const MAX_KINDS = 100;

const set = write({
  name: "cred.set",
  summary:
    "Store a credential for the tools that run on the server. It replaces, and erases, the one before.",
  routes: ["PUT /v0/accounts/credentials/:kind"],
  access: "account",
  input: Fields({
    kind: CredentialKind,
    fields: Type.Record(Type.String(), Secret("A value."), {
      description: "The values, by names in snake_case.",
      minProperties: 1,
      maxProperties: 32,
      writeOnly: true,
    }),
  }),
  output: Type.Object({ kind: Type.String(), fields: Type.Array(Type.String()) }),
  prepare({ fields }, { secrets }) {
    if (Object.keys(fields).every((name) => /^[a-z][a-z0-9_]{0,63}$/.test(name)))
      return secrets.seal(JSON.stringify(fields));
    throw invalid("fields", "must be named in snake_case, such as postmark_api_key");
  },
  async decide({ input: { kind, fields }, prepared: sealed }, { world, caller: { accountId } }) {
    const held = await world.find(Credential, { accountId });
    const replaces = held.some((credential) => credential.kind === kind);
    if (!replaces && held.length >= MAX_KINDS)
      throw invalid("kind", `would be one more than the ${MAX_KINDS} that an account may store`);
    return {
      events: [(replaces ? CredentialReplaced : CredentialStored).of({ accountId, kind, sealed })],
      answer: () => ({ kind, fields: Object.keys(fields) }),
    };
  },
});

const unset = write({
  name: "cred.unset",
  summary: "Erase a credential from the server.",
  routes: ["DELETE /v0/accounts/credentials/:kind"],
  access: "account",
  input: Fields({ kind: CredentialKind }),
  output: Type.Object({ kind: Type.String(), removed: Type.Boolean() }),
  async decide({ input: { kind } }, { world, caller: { accountId } }) {
    const removed = (await world.get(Credential, credentialId({ accountId, kind }))) !== undefined;
    return {
      events: removed ? [CredentialRemoved.of({ accountId, kind })] : [],
      answer: () => ({ kind, removed }),
    };
  },
});

export const credentialWrites = [set, unset];
