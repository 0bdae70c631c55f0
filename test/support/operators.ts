import { caller } from "./api.ts";

export const PASSWORD = "staple horse battery";

let operators = 0;

/** Makes an operator, by the store holder's invitation, and answers a caller with their login. */
export async function newOperator(server, { admin = false, name = `operator-${++operators}` } = {}) {
  const { token } = await server.admin.ok("operator.invite", { admin });
  await server.anonymous.ok("operator.accept", { token, name, password: PASSWORD });
  const login = await server.anonymous.ok("operator.login", { name, password: PASSWORD });
  const operator = {
    ...caller(() => server.url, login.token),
    id: login.operator_id,
    name,
    /** Binds the account, and answers it. */
    async bind(account) {
      await operator.ok("operator.bind", { code: (await account.ok("auth.link-code")).code });
      return account;
    },
    /** A caller with this login and the account's rights. */
    as: (account) => caller(() => server.url, login.token, undefined, { "x-rip-account": account.id }),
  };
  return operator;
}
