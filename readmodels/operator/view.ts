import Type, { type Static } from "typebox";
import type { Account } from "../../domain/account/state.ts";
import type { Operator } from "../../domain/operator/state.ts";
import { Nullable, Time, Uuid } from "../../domain/schema.ts";

export const OperatorView = Type.Object({
  operator_id: Uuid,
  name: Type.String(),
  admin: Type.Boolean(),
  joined_at: Time,
});

export const operatorView = ({ id, name, admin, joinedAt }: Operator): Static<typeof OperatorView> => ({
  operator_id: id,
  name,
  admin,
  joined_at: joinedAt,
});

export const BindingView = Type.Object({
  agent_id: Type.String(),
  alias: Nullable(Type.String()),
  bound: Type.Boolean(),
  signed: Type.Boolean({ description: "The account's private key vouched for the binding." }),
  registered_at: Time,
});

export const bindingView = (account: Account): Static<typeof BindingView> => ({
  agent_id: account.id,
  alias: account.alias,
  bound: account.operatorId !== null,
  signed: account.bindingSigned,
  registered_at: account.registeredAt,
});
