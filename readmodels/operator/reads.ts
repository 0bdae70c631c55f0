import sql from "sql-template-tag";
import Type from "typebox";
import type { Account } from "../../domain/account/state.ts";
import { Login, Operator } from "../../domain/operator/state.ts";
import { Fields, Nullable, PageSize, Reference, Time } from "../../domain/schema.ts";
import { accounts } from "../account/tables.ts";
import { read } from "../operation.ts";
import { cutPage } from "../paging.ts";
import { referred } from "../scope.ts";
import { operators } from "./tables.ts";
import { BindingView, bindingView, OperatorView, operatorView } from "./view.ts";
import { watch } from "./watch.ts";

const USUAL_PAGE = 200;

const Paging = Fields({
  limit: PageSize(USUAL_PAGE, 1000),
  cursor: Type.Optional(Reference("The `next_cursor` of the page before.")),
});

const whoami = read({
  name: "operator.whoami",
  summary: "Show the operator whose login this is.",
  routes: ["GET /v0/operators/me"],
  access: "operator",
  input: Fields({}),
  output: Type.Object({ ...OperatorView.properties, login_expires_at: Time }),
  handle: async (_input, { world, caller }) => ({
    ...operatorView(await referred(world, Operator, caller.operatorId)),
    login_expires_at: (await referred(world, Login, caller.loginId)).expiresAt,
  }),
});

const listAccounts = read({
  name: "operator.accounts",
  summary: "List the accounts that you supervise: those bound to you and, for an admin, the unbound ones.",
  routes: ["GET /v0/operators/me/accounts"],
  access: "operator",
  input: Paging,
  output: Type.Object({ accounts: Type.Array(BindingView), next_cursor: Nullable(Type.String()) }),
  async handle({ limit = USUAL_PAGE, cursor = "" }, { world, caller }) {
    const found = await world.query<Account>(sql`
      select ${accounts.fields} from accounts
      where (operator_id = ${caller.operatorId} or (${caller.admin} and operator_id is null)) and id > ${cursor}
      order by id
      limit ${limit + 1}`);
    const { page, next_cursor } = cutPage(found, limit, ({ id }) => id);
    return { accounts: page.map(bindingView), next_cursor };
  },
});

const list = read({
  name: "operator.list",
  summary: "List the server's operators.",
  routes: ["GET /v0/operators"],
  access: "admin",
  input: Paging,
  output: Type.Object({ operators: Type.Array(OperatorView), next_cursor: Nullable(Type.String()) }),
  async handle({ limit = USUAL_PAGE, cursor = "" }, { world }) {
    const found = await world.query<Operator>(
      sql`select ${operators.fields} from operators where name > ${cursor} order by name limit ${limit + 1}`,
    );
    const { page, next_cursor } = cutPage(found, limit, ({ name }) => name);
    return { operators: page.map(operatorView), next_cursor };
  },
});

export const operatorReads = [whoami, listAccounts, list, watch];
