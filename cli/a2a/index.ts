import { command, toggle } from "../command.ts";

export const mountA2a = command({
  summary: "Have a mount take tasks over A2A. Its card is then open to whoever has its address.",
  example: "rip agent mount-a2a office-hours",
  args: ["mount"],
  flags: { off: toggle("Stop that. Its tasks stay.") },
  prints: "text",
  run: ({ args, flags, client }) =>
    client.call("agent.mount-a2a", { mount: args.mount, exposed: !flags.off }),
  text: ({ url }) => (url ? `The mount answers A2A at ${url}` : "The mount does not answer A2A."),
});
