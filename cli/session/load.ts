import { command, text, toggle } from "../command.ts";
import { probeFlags, probeOf } from "../tool/index.ts";

/** An id, `slug:name` or a scoped slug. Any other word beside a slug is the name of one of its mounts. */
const WHOLE_REFERENCE = /^[0-9a-f-]{36}$|[:/]/;

export const load = command({
  summary: "Start a session with an agent, and print its brain, context and memory as JSON.",
  example: "rip agent load office-hours | jq -r .data.sessionToken",
  args: ["slug?"],
  flags: {
    team: text("slug", "Use this team's mount."),
    personal: toggle("Use your own mount, even of a team's agent."),
    mount: text("mount", "A mount other than the default one: its name, its id, or slug:name."),
    command: text("name", "Follow this command's playbook."),
    ...probeFlags,
  },
  async run({ args: { slug }, flags, client }) {
    const { mount, team, personal, command } = flags;
    const isName = slug && mount && mount !== slug && !WHOLE_REFERENCE.test(mount);
    const choice = { agent: slug, team, personal, ...(isName ? { name: mount } : { mount }) };
    return client.call("agent.load", { ...choice, command, ...(await probeOf(flags)) });
  },
});
