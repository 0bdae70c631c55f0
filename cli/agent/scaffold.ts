import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { success } from "../../domain/envelope.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { command, text } from "../command.ts";
import { lines } from "../render.ts";
import { template } from "./template.ts";

const SLUG = /^[a-z0-9][a-z0-9-]{0,63}$/;

/** Writes an agent's files to `agents/<slug>`, or beside that where it exists, so that no edit is overwritten. */
function scaffold(slug: string, manifest: object, files: [name: string, content: string | Buffer][]) {
  let path = join("agents", slug);
  for (let number = 2; existsSync(path); number++) path = join("agents", `${slug}-${number}`);
  try {
    for (const [name, content] of [
      ["manifest.json", `${JSON.stringify(manifest, null, 2)}\n`] as const,
      ...files,
    ]) {
      mkdirSync(dirname(join(path, name)), { recursive: true });
      writeFileSync(join(path, name), content, { flag: "wx" });
    }
  } catch (error) {
    throw refuse("FILE_UNWRITABLE", `${path} cannot be written (${(error as NodeJS.ErrnoException).code}).`);
  }
  return { slug, path, nextStep: `rip agent install ${path}` };
}

const scaffoldText = (verb: string) => (made: ReturnType<typeof scaffold>) =>
  lines(`${verb} ${made.slug} in ${made.path}`, `Edit the files, then run: ${made.nextStep}`);

export const init = command({
  summary: "Write the files of a new agent under agents/. No server is needed.",
  example: "rip agent init coach",
  args: ["slug"],
  prints: "text",
  async run({ args: { slug } }) {
    if (!SLUG.test(slug)) throw invalid("slug", "must be 1 to 64 lowercase letters, digits or hyphens");
    const { manifest, files } = template(slug);
    return success("agent.init", scaffold(slug, manifest, Object.entries(files)));
  },
  text: scaffoldText("Started"),
});

export const fork = command({
  summary: "Copy an agent to yourself or a team, and write its files under agents/.",
  example: "rip agent fork office-hours --slug my-office-hours",
  args: ["agent"],
  flags: {
    team: text("slug", "The team that is to own the copy."),
    slug: text("slug", "The copy's slug; the agent's and then the owner's unless given."),
  },
  prints: "text",
  async run({ args, flags: { team: teamSlug, slug: newSlug }, client }) {
    const forked = await client.call("agent.fork", { templateSlug: args.agent, teamSlug, newSlug });
    const { slug, manifest, scaffoldFiles } = forked.data;
    const files: [string, Buffer][] = [];
    // What a server answers must neither choose where a file goes, nor where the key is sent.
    const refusal = refuse("UNSAFE_SCAFFOLD", "The server named a file outside the agent's directory.");
    if (!SLUG.test(slug)) throw refusal;
    for (const { path, contentUrl } of scaffoldFiles) {
      const name = new RegExp(`^mountedagents/${slug}/(brain/\\w[\\w.-]*)$`).exec(path)?.[1];
      const artifact = /^\/v0\/artifacts\/([0-9a-f-]{36})\/content$/.exec(contentUrl)?.[1];
      if (!name || !artifact) throw refusal;
      files.push([name, await buffer(await client.call("artifact.cat", { artifact }))]);
    }
    const made = scaffold(slug, manifest, files);
    return {
      ...forked,
      data: { ...made, nextStep: made.nextStep + (teamSlug ? ` --team ${teamSlug}` : "") },
    };
  },
  text: scaffoldText("Forked as"),
});
