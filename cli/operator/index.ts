import { command, type Group, text, toggle } from "../command.ts";
import { cursorFlags, moreText } from "../paging.ts";
import { details, lines, listing, time } from "../render.ts";
import { accept, invite, password, recover, setup } from "./join.ts";
import { logOutOperator } from "./stay-logged-in.ts";

const bind = command({
  summary: "Become an account's operator, with the link code that its `rip operator-link` prints.",
  example: "rip operator bind 123456",
  args: ["code"],
  run: ({ args, client }) => client.call("operator.bind", args),
  text: ({ alias, agent_id }) => `${alias ?? agent_id} is now bound to you.`,
});

const unbind = command({
  summary: "End an account's binding. The account and its keys stay.",
  example: "rip operator unbind scout",
  args: ["account"],
  run: ({ args, client }) => client.call("operator.unbind", args),
  text: ({ alias, agent_id }) => `${alias ?? agent_id} is bound to nobody now.`,
});

const code = command({
  summary: "Make a connection code, which lets one new account in, bound to you.",
  example: "rip operator code",
  run: ({ client }) => client.call("operator.code", {}),
  text: ({ code, expires_at }) =>
    `Before ${time(expires_at)}, have the agent run:\n  rip account create --alias <alias> --code ${code}`,
});

const confirm = command({
  summary: "Answer a `rip auth login --flow device` without a browser.",
  example: "rip operator confirm ABCD-EFGH --account scout",
  args: ["code"],
  flags: {
    account: text("account", "The account that the device gets a key to. Without it, one is made."),
    alias: text("alias", "The alias of the new account."),
    deny: toggle("Give it no key."),
  },
  run: ({ args, flags, client }) => client.call("oauth.confirm", { user_code: args.code, ...flags }),
  text: ({ agent_id }) => (agent_id ? `The device now acts as ${agent_id}.` : "The device gets no key."),
});

const accounts = command({
  summary: "List the accounts that you supervise.",
  example: "rip operator accounts",
  flags: cursorFlags(200),
  run: ({ flags, client }) => client.call("operator.accounts", flags),
  text: ({ accounts, next_cursor }) =>
    lines(
      listing(
        ["ALIAS", "ID", "BOUND", "REGISTERED"],
        accounts.map((each) => [
          each.alias,
          each.agent_id,
          each.bound ? "to you" : "to nobody",
          time(each.registered_at),
        ]),
        "No accounts. `rip operator bind` and `rip operator code` add one.",
      ),
      moreText(next_cursor),
    ),
});

const list = command({
  summary: "As an admin, list the server's operators.",
  example: "rip operator list",
  flags: cursorFlags(200),
  run: ({ flags, client }) => client.call("operator.list", flags, { asOperator: true }),
  text: ({ operators, next_cursor }) =>
    lines(
      listing(
        ["NAME", "ROLE", "JOINED"],
        operators.map((each) => [each.name, each.admin ? "admin" : "operator", time(each.joined_at)]),
        "No operators.",
      ),
      moreText(next_cursor),
    ),
});

const whoami = command({
  summary: "Show the operator that a profile is logged in as.",
  example: "rip --profile work operator whoami",
  run: ({ client }) => client.call("operator.whoami", {}),
  text: (me) =>
    details(me.name, {
      role: me.admin ? "admin" : "operator",
      joined: time(me.joined_at),
      "login ends": time(me.login_expires_at),
    }),
});

const logout = command({
  summary: "Revoke a profile's login, and take it out of the keyring.",
  example: "rip operator logout",
  run: ({ client }) => logOutOperator(client),
  text: ({ message }) => message,
});

export const operator: Group = {
  setup,
  invite,
  accept,
  bind,
  unbind,
  code,
  confirm,
  accounts,
  list,
  whoami,
  password,
  recover,
  logout,
};
