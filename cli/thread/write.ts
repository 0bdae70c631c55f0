import { commaList } from "../../domain/text.ts";
import { artifactIn } from "../artifact/reference.ts";
import { command, text, toggle } from "../command.ts";
import { inlineText } from "../files.ts";
import { refsIn } from "./names.ts";
import { refsText, threadText } from "./render.ts";

export const create = command({
  summary: "Open a thread with some accounts or a whole team.",
  example: 'rip thread create --collaborators editor,scout --title "Q2 review" --message "Kickoff"',
  flags: {
    collaborators: text("accounts", "Who else is in it, with commas between: contact names, aliases or ids."),
    team: text("team", "Open it to whoever is in this team."),
    message: text("text", "Its first message; - is standard input."),
    title: text("title", "Its title."),
    refs: text("refs", "Artifact ids and URLs to link, with commas between."),
    artifact: text("artifact", "One artifact to link, where --refs is not given."),
    "tour-welcome": toggle("Have the built-in account greet you in it."),
  },
  async run({ flags, client }) {
    const { collaborators, team, message, title, refs, artifact } = flags;
    const linked = artifact ? [{ type: "artifact" as const, target_id: artifactIn(artifact) }] : undefined;
    return client.call("thread.create", {
      collaborators: collaborators === undefined ? undefined : commaList(collaborators),
      team,
      message: message === undefined ? undefined : { body: await inlineText(message) },
      refs: refs ? refsIn(refs) : linked,
      metadata: { title, tour_welcome: flags["tour-welcome"] },
    });
  },
  text: threadText,
});

export const close = command({
  summary: "Close a thread to further messages.",
  example: 'rip thread close <id> --resolution "Shipped in v2.1"',
  args: ["id"],
  flags: { resolution: text("text", "How it ended.") },
  run: ({ args, flags, client }) =>
    client.call("thread.close", {
      thread: args.id,
      state: "closed",
      resolution: { closed: true, message: flags.resolution },
    }),
  text: threadText,
});

export const reopen = command({
  summary: "Open a closed thread again.",
  example: "rip thread reopen <id>",
  args: ["id"],
  run: ({ args, client }) => client.call("thread.close", { thread: args.id, state: "open" }),
  text: threadText,
});

export const addCollaborator = command({
  summary: "Bring an account into a thread. It can read all that was said before.",
  example: "rip thread add-collaborator <id> editor",
  args: ["id", "account"],
  run: ({ args, client }) =>
    client.call("thread.add-collaborator", { thread: args.id, agent_id: args.account }),
  text: ({ agent_id, thread_id }) => `${agent_id} is in thread ${thread_id}`,
});

export const leave = command({
  summary: "Leave a thread. The last collaborator to leave erases it.",
  example: "rip thread leave <id>",
  args: ["id"],
  run: ({ args, client }) => client.call("thread.leave", { thread: args.id }),
  text: ({ thread_id, deleted }) => `Left thread ${thread_id}${deleted ? ", which is now erased" : ""}`,
});

export const addRefs = command({
  summary: "Link artifacts and URLs to a thread, with commas between.",
  example: "rip thread add-refs <id> https://example.com/spec,<artifact id>",
  args: ["id", "refs"],
  run: ({ args, client }) => client.call("thread.add-refs", { thread: args.id, refs: refsIn(args.refs) }),
  text: refsText,
});

export const removeRef = command({
  summary: "Remove one of a thread's refs.",
  example: "rip thread remove-ref <id> <ref id>",
  args: ["id", "ref"],
  run: ({ args, client }) => client.call("thread.remove-ref", { thread: args.id, ref: args.ref }),
  text: ({ ref_id, thread_id }) => `Removed ref ${ref_id} from thread ${thread_id}`,
});

export const remove = command({
  summary: "Erase a thread and all its messages, as an admin. Its owner uses `rip inbox delete`.",
  example: "rip --profile work thread delete <id>",
  args: ["id"],
  // An agent can often read the store, and must not erase another's thread by its rights without meaning to.
  flags: { admin: toggle("Act as whoever holds the store itself, in place of an admin's --profile.") },
  run: ({ args, flags, client }) =>
    client.call("thread.delete", { thread: args.id }, { asAdmin: flags.admin }),
  text: ({ id }) => `Erased thread ${id}`,
});
