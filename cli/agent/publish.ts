import { plural } from "../../domain/text.ts";
import type { Client } from "../client/client.ts";
import { type Input, type Output, unchecked } from "../client/operations.ts";
import { command, type FlagValues, integer, type Result, text, toggle } from "../command.ts";
import { readJson } from "../files.ts";
import { columns, indent, lines } from "../render.ts";

type Verdict = Output<"agent.validate">;

export const tierFlags = {
  team: text("slug", "Make the team its owner. Any member can then edit it."),
  publish: toggle("List it for everybody. That needs an approved publisher."),
  featured: integer("weight", "Its weight in the listing; higher comes first."),
};

export const submission = async (
  file: string,
  flags: FlagValues<typeof tierFlags>,
): Promise<Input<"agent.publish">> => ({
  manifest: unchecked(await readJson(file)),
  teamSlug: flags.team,
  publish: flags.publish,
  isFeatured: flags.featured,
});

async function judged(input: Input<"agent.validate">, client: Client) {
  const verdict = await client.call("agent.validate", input);
  if (!verdict.data.ok) process.exitCode = 1;
  return verdict;
}

const warned = (warnings: string[]) => warnings.map((warning) => `  Warning: ${warning}`);

function verdictText({ ok, slug, errors, warnings, resolved }: Verdict): string {
  const name = slug ?? "the manifest";
  const brain = resolved.brainArtifacts.map(({ alias, publicId }) => [alias, publicId]);
  return lines(
    ok
      ? `Validation passed for ${name}`
      : `Validation failed for ${name} (${plural(errors.length, "error")})`,
    ...errors.map(({ code, message }) => `  [${code}] ${message}`),
    ...warned(warnings),
    ok && brain.length > 0 && `Brain artifacts resolved:\n${indent(columns(brain))}`,
  );
}

export const publishedText = ({ slug, publishedVersion, isPublished, warnings }: Output<"agent.publish">) =>
  lines(`Published ${slug} as v${publishedVersion}`, isPublished && "  It is listed.", ...warned(warnings));

export const validate = command({
  summary: "Check a manifest as a publish would, and store nothing. Exits 1 if it fails.",
  example: "rip agent validate agents/coach/manifest.json",
  args: ["manifest"],
  flags: tierFlags,
  prints: "text",
  run: async ({ args, flags, client }) => judged(await submission(args.manifest, flags), client),
  text: verdictText,
});

export const publish = command({
  summary: "Publish an agent from its manifest. Publish its artifacts first, or use `rip agent install`.",
  example: "rip agent publish agents/coach/manifest.json --team acme",
  args: ["manifest"],
  flags: {
    ...tierFlags,
    published: toggle("The old spelling of --publish."),
    "dry-run": toggle("Only validate it."),
  },
  prints: "text",
  async run({ args, flags, client }): Promise<Result<Verdict | Output<"agent.publish">>> {
    if (flags.published) console.error("Warning: --published is deprecated. Use --publish.");
    const input = await submission(args.manifest, { ...flags, publish: flags.publish ?? flags.published });
    return flags["dry-run"] ? judged(input, client) : client.call("agent.publish", input);
  },
  text: (data) => ("resolved" in data ? verdictText(data) : publishedText(data)),
});
