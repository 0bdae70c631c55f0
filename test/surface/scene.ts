import { readFileSync } from "node:fs";
import { join } from "node:path";
import { manifest as scout } from "../mount/scene.ts";
import { ROOT } from "../support/scratch.ts";

export const manifest = {
  ...scout,
  memoryArtifacts: [{ alias: "profile", logicalAlias: "profile", scope: "operator-private" }],
};

/** The pages that the guide gives as examples: a table's, and a document's. */
export const examples = [
  ...readFileSync(join(ROOT, "docs/surface-sdk.md"), "utf8").matchAll(/```html\n(.*?)```/gs),
].map(([, html]) => html);

export const page = (body) => `<!doctype html><html lang="en"><title>Page</title>\n${body}`;

/** A mount with two leads, an artifact of notes, and the bindings that inspecting them recommends. */
export async function desk(server, account = undefined) {
  const owner = account ?? (await server.account());
  await owner.ok("artifact.publish", { type: "markdown", title: "Soul", content: "Look.", alias: "soul" });
  await owner.ok("agent.publish", { manifest });
  const { id: mount } = await owner.ok("agent.mount", { imprintSlug: "scout" });
  const leads = [
    { title: "Acme", score: 3 },
    { title: "Bolt", score: 8 },
  ];
  const rows = await owner.ok("agent.table-append", { mount, table: "leads", rows: leads });
  const draft = { type: "markdown", title: "Notes", content: "First", alias: "notes", visibility: "private" };
  const { id: notes } = await owner.ok("artifact.publish", draft);
  const { tables } = await owner.ok("mount.inspect", { mount });
  const bindings = {
    leads: tables.find(({ slug }) => slug === "leads").recommendedBinding,
    notes: (await owner.ok("artifact.inspect", { artifact: "notes" })).recommendedBinding,
  };
  const draftOf = (fields = {}) => ({
    title: "Board",
    htmlContent: "<p>One",
    bindings,
    mountId: mount,
    ...fields,
  });
  const publish = (fields = {}) => owner.ok("surface.publish", draftOf(fields));
  return { owner, mount, rows, notes, bindings, draftOf, publish };
}
