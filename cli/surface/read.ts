import type { Output } from "../client/operations.ts";
import { choice, command, integer, text, toggle } from "../command.ts";
import { pageUrl } from "../config/config.ts";
import { details, lines, listing, time } from "../render.ts";
import { surfaceIn } from "./reference.ts";
import { validationText, verdictOf } from "./validation.ts";

type Surface = Output<"surface.get">;

const paging = {
  limit: integer("n", "How many to list; 200 unless given."),
  offset: integer("n", "How many to skip."),
};

const standing = ({ status, isDefault }: Surface) => `${status}${isDefault ? ", default" : ""}`;

export const list = command({
  summary: "List your surfaces.",
  example: "rip surface list --mount scout --status draft",
  flags: {
    mount: text("mount", "Only those on this mount."),
    status: choice(["draft", "published"], "Only those that have this status."),
    ...paging,
  },
  async run({ flags: { mount: mountId, status, limit, offset }, client }) {
    const answer = await client.call("surface.list", { mountId, status, limit, offset });
    return { ...answer, data: { items: answer.data } };
  },
  text: ({ items }) =>
    listing(
      ["ID", "TITLE", "STATUS", "VALIDATION", "UPDATED"],
      items.map((each) => [
        each.publicId,
        each.title,
        standing(each),
        !each.lastValidation
          ? "none"
          : each.changedSinceValidation
            ? "stale"
            : verdictOf(each.lastValidation),
        time(each.updatedAt),
      ]),
      "No surfaces.",
    ),
});

export const get = command({
  summary: "Show a surface. Its HTML is in the JSON.",
  example: "rip surface get $ID --json | jq -r .data.currentRevision.htmlContent",
  args: ["surface"],
  run: ({ args, client }) => client.call("surface.get", surfaceIn(args)),
  text: (surface) =>
    lines(
      details(`Surface ${surface.publicId} (${standing(surface)})`, {
        Title: surface.title,
        Description: surface.description,
        Mount: surface.mountId,
        Revision: `${surface.revision} (${surface.currentRevision.id})`,
        Updated: time(surface.updatedAt),
        URL: surface.url,
      }),
      "",
      listing(
        ["BINDING", "TO", "PERMISSIONS"],
        Object.entries(surface.bindings).map(([key, binding]) => [
          key,
          binding.kind === "artifact" ? `artifact ${binding.artifactId}` : `table ${binding.table}`,
          binding.permissions.join(", "),
        ]),
        "No bindings.",
      ),
      surface.changedSinceValidation && "It has changed since this validation.",
      validationText({ validation: surface.lastValidation }),
    ),
});

export const revisions = command({
  summary: "List a surface's revisions, newest first.",
  example: "rip surface revisions $ID",
  args: ["surface"],
  flags: paging,
  async run({ args, flags: { limit, offset }, client }) {
    const answer = await client.call("surface.revisions", { ...surfaceIn(args), limit, offset });
    return { ...answer, data: { revisions: answer.data } };
  },
  text: ({ revisions }) =>
    listing(
      ["REVISION", "ID", "TITLE", "CREATED"],
      revisions.map(({ revision, id, title, createdAt }) => [revision, id, title, time(createdAt)]),
      "No revisions.",
    ),
});

export const open = command({
  summary: "Print the address at which a person opens a surface.",
  example: "rip surface open $ID --browser",
  args: ["surface"],
  flags: { browser: toggle("Open it in a browser too.") },
  async run({ args, flags, client }) {
    const answer = await client.call("surface.open", surfaceIn(args));
    const url = pageUrl(client.config, answer.data.url, `/x/${answer.data.publicId}`);
    // The address is the server's word, and the opener would take a file or a flag as readily.
    if (flags.browser && /^https?:\/\//.test(url))
      (await import("../operator/browser-flow.ts")).openBrowser(url);
    return { ...answer, data: { url } };
  },
  text: ({ url }) => url,
});
