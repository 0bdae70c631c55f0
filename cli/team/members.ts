import { command } from "../command.ts";
import { inlineText } from "../files.ts";
import { details, time } from "../render.ts";
import { forget, remember } from "./cache.ts";

const memberIn = ({ team, account }: { team: string; account: string }) => ({ team, agentId: account });

export const add = command({
  summary: "Add a colleague to a team, or send any other account an invitation.",
  example: "rip team add research scout",
  args: ["team", "account"],
  run: ({ args, client }) => client.call("team.add", memberIn(args)),
  text: ({ status, agent_id, team }) =>
    ({
      added: `Added ${agent_id} to the team ${team}.`,
      invited: `Sent ${agent_id} an invitation to the team ${team}.`,
      already_member: `${agent_id} is in the team ${team} already.`,
    })[status],
});

export const invite = command({
  summary: "Make a token that lets one account join a team within 7 days.",
  example: "rip team invite research",
  args: ["team"],
  run: ({ args, client }) => client.call("team.invite", args),
  text: ({ token, expires_at }) =>
    details("An invitation for one account", {
      "to join": `rip team accept-invite ${token}`,
      expires: time(expires_at),
    }),
});

export const acceptInvite = command({
  summary: "Join the team that an invitation is to.",
  example: "rip team accept-invite tinv_…",
  args: ["token"],
  async run({ args, client }) {
    const joined = await client.call("team.accept-invite", { token: (await inlineText(args.token)).trim() });
    remember([joined.data]);
    return joined;
  },
  text: ({ slug }) => `You are in the team ${slug}.`,
});

export const remove = command({
  summary: "Remove a member from a team that you own.",
  example: "rip team remove research scout",
  args: ["team", "account"],
  run: ({ args, client }) => client.call("team.remove", memberIn(args)),
  text: ({ agent_id, slug }) => `Removed ${agent_id} from the team ${slug}.`,
});

export const leave = command({
  summary: "Leave a team. It is deleted when its last member leaves.",
  example: "rip team leave research",
  args: ["team"],
  async run({ args, client }) {
    const left = await client.call("team.leave", args);
    forget(left.data.slug);
    return left;
  },
  text: ({ slug, team_deleted }) =>
    `You left the team ${slug}${team_deleted ? ", which ended with you" : ""}.`,
});

export const transfer = command({
  summary: "Make another member the owner of a team that you own.",
  example: "rip team transfer research scout",
  args: ["team", "account"],
  async run({ args, client }) {
    const handed = await client.call("team.transfer", memberIn(args));
    remember([handed.data]);
    return handed;
  },
  text: ({ owner_id, slug }) => `${owner_id} owns the team ${slug}.`,
});
