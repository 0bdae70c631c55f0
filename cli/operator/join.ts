import { refuse } from "../../domain/errors.ts";
import { tokenIn } from "../../domain/operator/links.ts";
import { plural } from "../../domain/text.ts";
import type { Client } from "../client/client.ts";
import type { Answer, Output } from "../client/operations.ts";
import { command, text, toggle } from "../command.ts";
import { required } from "../parse.ts";
import { time } from "../render.ts";
import { saveProfile } from "./profiles.ts";
import { newPassword } from "./terminal.ts";

const passwordStdin = {
  "password-stdin": toggle("Read the new password from standard input, instead of asking for it."),
};

const newcomer = { name: text("name", "Your name as an operator, in lower case."), ...passwordStdin };

/** Later commands then ask only for the password. */
async function remember(client: Client, joined: Answer<"operator.setup">) {
  const { profile } = await client.login();
  if (!profile.kept) saveProfile({ ...profile, operator: joined.data.name });
  return joined;
}

const welcome = ({ name, admin }: Output<"operator.setup">) =>
  `${name} is now ${admin ? "an admin" : "an operator"}. To stay logged in: rip auth login --operator`;

export const setup = command({
  summary:
    "Become the first admin, with the link that `rip serve` prints, or without one where the store is.",
  example: "rip operator setup --name admin",
  args: ["link?"],
  flags: newcomer,
  async run({ args: { link }, flags, client }) {
    const input = {
      token: link && tokenIn(link),
      name: required(flags.name, "name"),
      password: await newPassword(flags),
    };
    return remember(
      client,
      await client.call("operator.setup", input, link ? { anonymous: true } : { asAdmin: true }),
    );
  },
  text: welcome,
});

export const invite = command({
  summary:
    "As an admin, make a link with which one person becomes an operator. It always asks for your password.",
  example: "rip operator invite",
  flags: { admin: toggle("They become an admin too.") },
  run: ({ flags, client }) => client.call("operator.invite", flags, { asOperator: true, inPerson: true }),
  text: ({ url, expires_at }) =>
    `Send them this link. It works once, until ${time(expires_at)}:\n  ${url}\nThey can open it, or run: rip operator accept <link> --name <name>`,
});

export const accept = command({
  summary: "Become an operator, with an admin's invitation.",
  example: "rip operator accept <link> --name reviewer",
  args: ["link"],
  flags: newcomer,
  async run({ args, flags, client }) {
    const input = {
      token: tokenIn(args.link),
      name: required(flags.name, "name"),
      password: await newPassword(flags),
    };
    return remember(client, await client.call("operator.accept", input, { anonymous: true }));
  },
  text: welcome,
});

const changed = ({ name, logins_ended }: Output<"operator.recover">) =>
  `${name} has a new password. ${plural(logins_ended, "other login")} ended.`;

export const password = command({
  summary: "Change your password, and end your other logins.",
  example: "rip operator password",
  async run({ client }) {
    const present = await (await client.login()).password();
    return client.call("operator.password", { password: present, new_password: await newPassword() });
  },
  text: changed,
});

async function onlyAdmin(client: Client): Promise<string> {
  const { operators } = (await client.call("operator.list", { limit: 1000 }, { asAdmin: true })).data;
  const [first, ...others] = operators.filter(({ admin }) => admin).map(({ name }) => name);
  if (!first) throw refuse("OPERATOR_NOT_FOUND", "This server has no operator yet.");
  if (others.length > 0) throw refuse("USAGE", `Name one of the admins: ${[first, ...others].join(", ")}.`);
  return first;
}

export const recover = command({
  summary: "Replace a lost password, where the store is. The server may be up or down.",
  example: "RIPLOG_DATA_DIR=./data rip operator recover admin",
  args: ["name?"],
  flags: passwordStdin,
  run: async ({ args, flags, client }) =>
    client.call("operator.recover", {
      name: args.name ?? (await onlyAdmin(client)),
      password: await newPassword(flags),
    }),
  text: changed,
});
