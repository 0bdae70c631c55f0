import Type from "typebox";
import { Credential, CredentialKind, credentialId } from "../../domain/credential/state.ts";
import { refuse } from "../../domain/errors.ts";
import { Fields, Time } from "../../domain/schema.ts";
import { read } from "../operation.ts";

const get = read({
  name: "cred.get",
  summary: "Say whether the server holds a credential of yours. Its values are never given back.",
  routes: ["GET /v0/accounts/credentials/:kind"],
  access: "account",
  input: Fields({ kind: CredentialKind }),
  output: Type.Object({ kind: Type.String(), configured: Type.Literal(true), updatedAt: Time }),
  async handle({ kind }, { world, caller: { accountId } }) {
    const credential = await world.get(Credential, credentialId({ accountId, kind }));
    if (!credential) throw refuse("CREDENTIAL_NOT_FOUND", `The server holds no ${kind} credential of yours.`);
    return { kind, configured: true as const, updatedAt: credential.updatedAt };
  },
});

const list = read({
  name: "cred.list",
  summary: "List the kinds of credential that the server holds for you.",
  routes: ["GET /v0/accounts/credentials"],
  access: "account",
  input: Fields({}),
  output: Type.Object({ kinds: Type.Array(Type.String()) }),
  handle: async (_input, { world, caller: { accountId } }) => ({
    kinds: (await world.find(Credential, { accountId })).map(({ kind }) => kind).sort(),
  }),
});

export const credentialReads = [get, list];
