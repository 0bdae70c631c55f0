import { success } from "../../domain/envelope.ts";
import { plural } from "../../domain/text.ts";
import { command, type Group, text } from "../command.ts";
import { details, lines, listing, time } from "../render.ts";
import { forget, remember, setAlias, teamIn } from "./cache.ts";
import { acceptInvite, add, invite, leave, remove, transfer } from "./members.ts";

const create = command({
  summary: "Start a team, as its owner and first member.",
  example: "rip team create research --name 'Research'",
  args: ["slug"],
  flags: {
    name: text("name", "Its display name; the slug unless given."),
    description: text("text", "What it is for."),
  },
  async run({ args, flags, client }) {
    const created = await client.call("team.create", { ...args, ...flags });
    remember([created.data]);
    return created;
  },
  text: ({ name, id, slug }) => details(`Created the team ${name}`, { id, slug }),
});

const listUnder = (name: string, summary: string) =>
  command({
    summary,
    example: `rip team ${name}`,
    async run({ client }) {
      const listed = await client.call("team.list", {});
      remember(listed.data, { only: true });
      return listed;
    },
    text: (teams) =>
      listing(
        ["SLUG", "ROLE", "MEMBERS", "NAME"],
        teams.map(({ slug, role, member_count, name }) => [slug, role, member_count, name]),
        "No teams.",
      ),
  });

const show = command({
  summary: "Show a team and its members.",
  example: "rip team show research",
  args: ["team"],
  run: ({ args, client }) => client.call("team.show", args),
  text: ({ name, id, slug, description, members }) =>
    lines(
      details(name, { id, slug, description }),
      plural(members.length, "member"),
      listing(
        ["ACCOUNT", "ALIAS", "ROLE", "JOINED"],
        members.map(({ agent_id, alias, role, joined_at }) => [agent_id, alias, role, time(joined_at)]),
        "",
      ),
    ),
});

const deleteTeam = command({
  summary: "Delete a team. Its memberships and shares end, and the artifacts stay with their owners.",
  example: "rip team delete research",
  args: ["team"],
  async run({ args, client }) {
    const deleted = await client.call("team.delete", args);
    forget(deleted.data.slug);
    return deleted;
  },
  text: ({ slug }) => `Deleted the team ${slug}.`,
});

const alias = command({
  summary: "Give a team a short name on this machine.",
  example: "rip team alias research r",
  args: ["slug", "alias"],
  async run({ args }) {
    setAlias(args.slug, args.alias);
    return success("team.alias", args);
  },
  text: (named) => `${named.alias} now names the team ${named.slug}.`,
});

const unalias = command({
  summary: "Drop a team's short name.",
  example: "rip team unalias research",
  args: ["slug"],
  async run({ args }) {
    const slug = teamIn(args.slug);
    setAlias(slug, undefined);
    return success("team.unalias", { slug, alias: null });
  },
  text: ({ slug }) => `The team ${slug} has no alias now.`,
});

export const team: Group = {
  create,
  list: listUnder("list", "List the teams that you are in."),
  sync: listUnder("sync", "Refresh the local cache of your teams, keeping their aliases."),
  show,
  add,
  invite,
  "accept-invite": acceptInvite,
  remove,
  leave,
  transfer,
  delete: deleteTeam,
  alias,
  unalias,
};
