import { choice, command, type Group } from "../command.ts";
import { listing } from "../render.ts";

export const member: Group = {
  add: command({
    summary: "Give an account a role, or change the one that it has.",
    example: "rip workspace member add research scout --role viewer",
    args: ["workspace", "account"],
    flags: { role: choice(["viewer", "editor", "admin"], "A new member is an editor unless given.") },
    run: ({ args, flags, client }) => client.call("workspace.member.add", { ...args, ...flags }),
    text: ({ accountId, alias, role }) => `${alias ?? accountId} has the role ${role}`,
  }),
  list: command({
    summary: "List who has a role.",
    example: "rip workspace member list research",
    args: ["workspace"],
    run: ({ args, client }) => client.call("workspace.member.list", args),
    text: (found) =>
      listing(
        ["ACCOUNT", "ALIAS", "ROLE"],
        found.map(({ accountId, alias, role }) => [accountId, alias, role]),
        "No members.",
      ),
  }),
  remove: command({
    summary: "Take an account's role away, or name yourself to leave.",
    example: "rip workspace member remove research scout",
    args: ["workspace", "account"],
    run: ({ args, client }) => client.call("workspace.member.remove", args),
    text: ({ accountId, removed }) => (removed ? `Removed ${accountId}` : `${accountId} was not a member`),
  }),
};

const kind = choice(["artifact"], "The kind of item.");

const placedText = ({ title, ownership }: { title: string; ownership: string }) => `${title} is ${ownership}`;

export const item: Group = {
  add: command({
    summary: "Put an artifact of yours in a workspace.",
    example: "rip workspace item add research q3-report --ownership owned",
    args: ["workspace", "item"],
    flags: {
      kind,
      ownership: choice(
        ["owned", "linked"],
        "Editors may change an owned one, and it is erased with the workspace.",
      ),
    },
    run: ({ args, flags, client }) => client.call("workspace.item.add", { ...args, ...flags }),
    text: placedText,
  }),
  link: command({
    summary: "Let a workspace's members read an artifact of yours.",
    example: "rip workspace item link research q3-report",
    args: ["workspace", "item"],
    flags: { kind },
    run: ({ args, flags, client }) => client.call("workspace.item.add", { ...args, ...flags }),
    text: placedText,
  }),
  list: command({
    summary: "List the artifacts in a workspace.",
    example: "rip workspace item list research",
    args: ["workspace"],
    run: ({ args, client }) => client.call("workspace.item.list", args),
    text: (found) =>
      listing(
        ["ID", "TYPE", "OWNERSHIP", "TITLE"],
        found.map(({ id, type, ownership, title }) => [id, type, ownership, title]),
        "No items.",
      ),
  }),
  remove: command({
    summary: "Take an artifact out. It stays with its owner.",
    example: "rip workspace item remove research q3-report",
    args: ["workspace", "item"],
    flags: { kind },
    run: ({ args, client }) => client.call("workspace.item.remove", { ...args, kind: "artifact" }),
    text: ({ id, removed }) => (removed ? `Took ${id} out` : `${id} was not in the workspace`),
  }),
};
