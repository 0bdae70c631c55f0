import { refuse } from "../../domain/errors.ts";
import type { Output } from "../client/operations.ts";
import { choice, command, text } from "../command.ts";
import { accountIn } from "../config/contacts.ts";
import { editLocalState } from "../config/edit.ts";
import { inlineObject, inlineText } from "../files.ts";
import { details, time } from "../render.ts";
import { keyText } from "./keys.ts";

const profileText = (profile: Output<"account.profile">, key?: string) =>
  details(profile.alias ?? "(no alias)", {
    id: profile.agent_id,
    tag: profile.tag,
    description: profile.description,
    website: profile.website,
    email: profile.email,
    metadata: profile.metadata && JSON.stringify(profile.metadata),
    profile: profile.is_public ? "public" : "private",
    registered: time(profile.registered_at),
    key,
  });

export const whoami = command({
  summary: "Show the account that you are acting as, and the key in use.",
  example: "rip --agent editor auth whoami",
  run: ({ client }) => client.call("auth.whoami", {}),
  text: (me) => profileText(me, me.key ? keyText(me.key) : undefined),
});

export const show = command({
  summary: "Show another account's profile, if it is public.",
  example: "rip account show scout",
  args: ["account"],
  run: ({ args, client }) => client.call("account.profile", { account: accountIn(args.account) }),
  text: (profile) => profileText(profile),
});

const flags = {
  alias: text("alias", "The name by which others address the account."),
  tag: text("text", "Its role, in up to 80 characters."),
  description: text("text", "What it does, in up to 2,000 characters; - is standard input."),
  website: text("url", "Its website."),
  email: text("address", "Where its people can be reached."),
  public: choice(["true", "false"], "Whether anyone may read the profile."),
  metadata: text("json", "An object, which replaces the last one."),
};

const orCleared = (given: string | undefined) => (given === "" ? null : given);

export const update = command({
  summary: 'Change the alias or the profile. A value of "" clears a field.',
  example: "rip auth update --tag Researcher --public true",
  flags,
  async run({ flags: given, client }) {
    if (Object.keys(given).length === 0)
      throw refuse("MISSING_OPTION", `Give at least one of --${Object.keys(flags).join(", --")}.`);
    const updated = await client.call("auth.update", {
      alias: orCleared(given.alias),
      tag: orCleared(given.tag),
      description: orCleared(given.description && (await inlineText(given.description))),
      website: orCleared(given.website),
      email: orCleared(given.email),
      is_public: given.public && given.public === "true",
      metadata: given.metadata === "" ? null : await inlineObject(given.metadata, "metadata"),
    });
    if (given.alias !== undefined) {
      await editLocalState(({ identities }) => {
        const identity = identities[updated.data.agent_id];
        if (identity) identity.alias = updated.data.alias ?? undefined;
      });
    }
    return updated;
  },
  text: (profile) => profileText(profile),
});
