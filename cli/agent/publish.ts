import { unchecked } from "../client/operations.ts";
import { command } from "../command.ts";
import { readJson } from "../files.ts";

export const publish = command({
  summary: "Publish an agent from its manifest. Publish its brain's artifacts first.",
  example: "rip agent publish examples/office-hours/manifest.json",
  args: ["manifest"],
  prints: "text",
  run: async ({ args, client }) =>
    client.call("agent.publish", { manifest: unchecked(await readJson(args.manifest)) }),
  text: ({ slug, publishedVersion }) => `Published ${slug} as v${publishedVersion}`,
});
