import { command, type FlagValues, type Group, text } from "../command.ts";
import { inlineJson } from "../files.ts";
import { givenObject } from "../session/given.ts";

const execute = command({
  summary:
    "Have the server run one of a session's tools: send a mail, post, notify, make or read a document.",
  example: `rip agent tool-execute "$TOKEN" send-email --args '{"to":"ada@example.com","subject":"Hi","body":"…"}'`,
  args: ["token", "bind"],
  flags: {
    args: text("json", "The tool's arguments."),
    "args-file": text("path", "A JSON file that holds them."),
  },
  async run({ args, flags, client }) {
    const given =
      (flags.args ?? flags["args-file"]) === undefined ? {} : await givenObject(flags, ["args", "args-file"]);
    return client.call("agent.tool-execute", { ...args, args: given });
  },
});

const submit = command({
  summary: "Record the result of a tool that the harness ran. Items that are there already are passed over.",
  example: `rip agent tool-submit "$TOKEN" reddit --payload '{"rows":[{"url":"https://example.com/1"}]}'`,
  args: ["token", "bind"],
  flags: {
    payload: text("json", "The result: one item, or several as `rows`."),
    "payload-file": text("path", "A JSON file that holds it."),
    "provenance-source": text(
      "harness|webhook|system",
      "Where you say that it came from; harness unless given.",
    ),
    "provenance-nonce": text("nonce", "The same nonce and payload again get the first answer."),
  },
  run: async ({ args, flags, client }) =>
    client.call("agent.tool-submit", {
      ...args,
      payload: await givenObject(flags, ["payload", "payload-file"]),
      provenanceSource: flags["provenance-source"],
      provenanceNonce: flags["provenance-nonce"],
    }),
});

export const toolCommands: Group = { "tool-execute": execute, "tool-submit": submit };

/** The flags with which `agent load` answers a probe manifest. */
export const probeFlags = {
  capabilities: text("json", "The probe manifest's requirements that this machine meets; `[]` for none."),
  "probed-at": text("fresh|time", "`fresh` forgets the last probe, which is otherwise good for an hour."),
};

export async function probeOf({ capabilities, "probed-at": probedAt }: FlagValues<typeof probeFlags>) {
  const claims = capabilities === undefined ? undefined : await inlineJson(capabilities, "capabilities");
  return { capabilities: claims, probedAt };
}
