import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { Manifest } from "../../domain/agent/manifest.ts";
import { success } from "../../domain/envelope.ts";
import { type ErrorCode, refuse } from "../../domain/errors.ts";
import { digest } from "../../domain/mint.ts";
import { command } from "../command.ts";
import { readJson, readText } from "../files.ts";
import { lines, listing } from "../render.ts";
import { publishedText, submission, tierFlags } from "./publish.ts";

/** The binary is `dist/rip.cjs` of the package, whatever link it was run through. */
const STARTERS = join(realpathSync(process.argv[1] ?? ""), "../../examples");

const manifestIn = (directory: string) => join(directory, "manifest.json");

const starterNames = () =>
  readdirSync(STARTERS).filter((name) => existsSync(manifestIn(join(STARTERS, name))));

export const starters = command({
  summary: "List the agents that come with Riplog.",
  example: "rip agent starters",
  prints: "text",
  async run() {
    const found = starterNames().map(async (name) => {
      const path = join(STARTERS, name);
      const { slug, display } = (await readJson(manifestIn(path))) as Manifest;
      return { slug, ...display, path };
    });
    return success("agent.starters", await Promise.all(found));
  },
  text: (found) =>
    lines(
      listing(
        ["STARTER", "WHAT IT DOES"],
        found.map(({ slug, tagline }) => [slug, tagline]),
        "None.",
      ),
      "\nInstall one with: rip agent install <starter>",
    ),
});

function directoryOf(source: string): string {
  if (starterNames().includes(source)) return join(STARTERS, source);
  if (existsSync(manifestIn(source))) return source;
  throw refuse("STARTER_NOT_FOUND", `${source} is neither a starter nor a directory with a manifest.json.`);
}

/** The alias `coach-soul` of the agent `coach` is `coach-soul.md` or `soul.md`, at the top or under `brain/`. */
function fileOf(alias: string, slug: string | null, directory: string): string | undefined {
  const names = [alias, alias.replace(new RegExp(`^${slug}-`), "")];
  return names
    .flatMap((name) => [`${name}.md`, `${name}.html`])
    .flatMap((name) => [join(directory, name), join(directory, "brain", name)])
    .find(existsSync);
}

export const install = command({
  summary: "Publish a starter, or an agent's directory: each file that is new or changed, then the manifest.",
  example: "rip agent install office-hours",
  args: ["source"],
  flags: tierFlags,
  prints: "text",
  async run({ args, flags, client }) {
    if (client.globals.key)
      throw refuse("USAGE", "An install is several writes, and safe to repeat without --key.");
    const directory = directoryOf(args.source);
    const input = await submission(manifestIn(directory), flags);
    const { slug, errors, resolved } = (await client.call("agent.validate", input)).data;
    const local = resolved.artifacts.flatMap((each) => {
      const file = fileOf(each.alias, slug, directory);
      return file ? [{ ...each, file }] : [];
    });
    const fatal = errors.filter(({ path }) => !local.some((each) => `${each.path}` === `${path}`));
    if (fatal[0]) throw refuse(fatal[0].code as ErrorCode, fatal.map(({ message }) => message).join(" "));

    const written: string[] = [];
    const texts = await Promise.all(
      local.map(async (each) => ({ ...each, content: await readText(each.file) })),
    );
    for (const { alias, publicId, sha256, file, content } of texts) {
      if (sha256 === digest(content) || written.includes(alias)) continue;
      const type = file.endsWith(".html") ? "html" : "markdown";
      if (publicId) await client.call("artifact.update", { artifact: publicId, content });
      else
        await client.call("artifact.publish", { type, title: alias, alias, content, visibility: "private" });
      written.push(alias);
    }
    const published = await client.call("agent.publish", input);
    return { ...published, data: { ...published.data, written } };
  },
  text: (agent) =>
    lines(
      ...agent.written.map((alias) => `Wrote ${alias}`),
      publishedText(agent),
      `Start a session with: rip agent load ${agent.slug}`,
    ),
});
