import { artifactIn } from "../artifact/reference.ts";
import { command, type Group } from "../command.ts";
import { teamIn, teamsIn } from "./cache.ts";

const shares = ({ teams }: { teams: string[] }) => `Shared with ${teams.join(", ") || "no team"}.`;

const add = command({
  summary: "Share an artifact with teams, whose members may then read and edit it.",
  example: "rip artifact team add report research ops",
  args: ["artifact", "teams..."],
  run: ({ args, client }) =>
    client.call("artifact.team.add", {
      artifact: artifactIn(args.artifact),
      teams: args.teams.flatMap(teamsIn),
    }),
  text: shares,
});

const remove = command({
  summary: "Stop sharing an artifact with a team.",
  example: "rip artifact team remove report ops",
  args: ["artifact", "team"],
  async run({ args, client }) {
    const removed = await client.call("artifact.team.remove", {
      artifact: artifactIn(args.artifact),
      team: args.team,
    });
    return { ...removed, data: { ...removed.data, team: teamIn(args.team) } };
  },
  text: shares,
});

export const artifactTeam: Group = { add, remove };
