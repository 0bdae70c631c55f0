import sql from "sql-template-tag";
import Type from "typebox";
import { issueKey } from "../../domain/account/key.ts";
import { publicKeyOf } from "../../domain/account/public-key.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { Fields, Nullable, Reference, Secret } from "../../domain/schema.ts";
import { andIf, type World } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";
import { byOperator, guessPassword, provenOperator } from "./check-password.ts";

/** The account that was named, or else the operator's only one whose keypair the server holds. */
async function heldFor(world: World, operatorId: string, named: string | undefined) {
  const held = await world.query<{ id: string; alias: string | null; sealed: string }>(sql`
    select id, alias, sealed_secret_key as sealed
    from accounts join held_keypairs using (id)
    where operator_id = ${operatorId} ${andIf(named, sql`${named} in (id, alias)`)}
    order by id
    limit 10`);
  const [first, second] = held;
  if (!first)
    throw refuse(
      "KEYPAIR_NOT_HELD",
      `The server holds the keypair of no account of yours${named ? ` named ${named}` : ""}.`,
    );
  if (!second) return first;
  const names = held.map(({ id, alias }) => alias ?? id).join(", ");
  throw invalid("alias", `must be <operator>/<account>, since you have several accounts (${names})`);
}

/** `alias` is a name or `name/account`, because the Tokenrip CLI has no other field in which to name an account. */
const split = (alias: string) => {
  const [name = "", account] = alias.split("/");
  return { name, account };
};

export const link = write({
  name: "auth.link",
  summary:
    "Trade an operator's password for a new API key and the keypair of an account that the server made.",
  routes: ["POST /oauth/cli-link"],
  access: "anyone",
  input: Fields({
    alias: Reference("The operator's name, or `name/account` where they have several such accounts."),
    password: Secret("The operator's password."),
  }),
  output: Type.Object({
    agent_id: Type.String(),
    alias: Nullable(Type.String()),
    public_key: Type.String(),
    secret_key: Type.String(),
    api_key: Type.String(),
  }),
  secretAnswer: true,
  prepare: ({ alias, password }, scope) => guessPassword(split(alias).name, password, scope),
  async decide({ input, prepared }, { world, mint, secrets }) {
    const operator = await provenOperator(prepared, world);
    const { id: accountId, alias, sealed } = await heldFor(world, operator.id, split(input.alias).account);
    const secretKey = secrets.open(sealed);
    const { apiKey, event } = issueKey({ accountId, name: "auth-link" }, mint);
    return {
      by: byOperator(operator.id, accountId),
      events: [event],
      answer: () => ({
        agent_id: accountId,
        alias,
        public_key: publicKeyOf(secretKey),
        secret_key: secretKey,
        api_key: apiKey,
      }),
    };
  },
});
