import { refuse } from "../../domain/errors.ts";
import { isJsonObject } from "../../domain/json.ts";
import type { Output } from "../client/operations.ts";
import { command, text, toggle } from "../command.ts";
import { readJson, readText } from "../files.ts";
import { revisionFlag } from "../flags.ts";
import { required } from "../parse.ts";
import { details, lines } from "../render.ts";
import { surfaceIn } from "./reference.ts";
import { validationText } from "./validation.ts";

const pageFlags = {
  title: text("title", "What to call it."),
  bindings: text(
    "file",
    "A JSON object of all that it may reach, by key. `rip mount inspect` suggests them.",
  ),
  description: text("text", "What it is for."),
};

const expectedRevision = { "expected-revision": revisionFlag("it") };

async function readBindings(path: string) {
  const bindings = await readJson(path);
  if (isJsonObject(bindings)) return bindings;
  throw refuse("INVALID_JSON", "--bindings must name a file that holds a JSON object.");
}

const savedText = (saved: Output<"surface.publish">) =>
  lines(
    details(`Saved the surface ${saved.publicId}`, {
      Revision: `${saved.revision} (${saved.revisionId})`,
      URL: saved.draftUrl,
    }),
    validationText(saved),
  );

export const publish = command({
  summary: "Save an HTML page as a draft surface, and validate it. The guide is at /for-ai/surfaces.md.",
  example: 'rip surface publish board.html --title "Leads" --bindings bindings.json --mount scout',
  args: ["file"],
  flags: { ...pageFlags, mount: text("mount", "The mount that it belongs to, and is erased with.") },
  run: async ({ args, flags, client }) =>
    client.call("surface.publish", {
      title: required(flags.title, "title"),
      bindings: await readBindings(required(flags.bindings, "bindings")),
      htmlContent: await readText(args.file),
      description: flags.description,
      mountId: flags.mount,
    }),
  text: savedText,
});

export const update = command({
  summary: "Add a revision to a surface, and validate it.",
  example: "rip surface update $ID board.html",
  args: ["surface", "file"],
  flags: { ...pageFlags, ...expectedRevision },
  run: async ({ args, flags, client }) =>
    client.call("surface.update", {
      ...surfaceIn(args),
      htmlContent: await readText(args.file),
      title: flags.title,
      description: flags.description,
      bindings: flags.bindings === undefined ? undefined : await readBindings(flags.bindings),
      expectedRevision: flags["expected-revision"],
    }),
  text: savedText,
});

export const validate = command({
  summary: "Run a surface in the server's Chromium, with no writes and no network.",
  example: "rip surface validate $ID",
  args: ["surface"],
  run: ({ args, client }) => client.call("surface.validate", surfaceIn(args)),
  text: validationText,
});

export const restore = command({
  summary: "Copy an earlier revision into a new one.",
  example: "rip surface restore $ID $REVISION_ID",
  args: ["surface", "revision"],
  flags: expectedRevision,
  run: ({ args, flags, client }) =>
    client.call("surface.restore", {
      ...surfaceIn(args),
      revisionId: args.revision,
      expectedRevision: flags["expected-revision"],
    }),
  text: ({ publicId, revision }) =>
    `Restored it as revision ${revision}. Next: rip surface validate ${publicId}`,
});

export const promote = command({
  summary: "Mark a draft as published, once its operator is content with it.",
  example: "rip surface promote $ID",
  args: ["surface"],
  run: ({ args, client }) => client.call("surface.promote", surfaceIn(args)),
  text: ({ url, warnings }) => lines(`Published at ${url}`, ...warnings),
});

export const setDefault = command({
  summary: "Make a surface the one that its mount shows first.",
  example: "rip surface set-default $ID",
  args: ["surface"],
  run: ({ args, client }) => client.call("surface.set-default", surfaceIn(args)),
  text: ({ mountId }) => `It is now the default surface of the mount ${mountId}.`,
});

export const promoteToImprint = command({
  summary: "Ship a surface with its mount's agent, so that new mounts get a copy.",
  example: "rip surface promote-to-imprint $ID --alias board --default",
  args: ["surface"],
  flags: {
    alias: text("alias", "Its name in the manifest; made from the title unless given."),
    default: toggle("Make it the default surface of new mounts."),
  },
  run: ({ args, flags: { alias, default: isDefault }, client }) =>
    client.call("surface.promote-to-imprint", { ...surfaceIn(args), alias, default: isDefault }),
  text: ({ agent, alias, htmlArtifactAlias }) =>
    `Saved it as the template ${alias}, in the artifact ${htmlArtifactAlias}.\nIt ships when you next publish ${agent}.`,
});

export const remove = command({
  summary: "Erase a surface for good, with all its revisions.",
  example: "rip surface delete $ID --yes",
  args: ["surface"],
  flags: { yes: toggle("Confirm that it cannot be undone.") },
  async run({ args, flags, client }) {
    if (!flags.yes)
      throw refuse("CONFIRMATION_REQUIRED", "This erases the surface for good, so it needs --yes.");
    return client.call("surface.delete", surfaceIn(args));
  },
  text: () => "Deleted.",
});
