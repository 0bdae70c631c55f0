import assert from "node:assert/strict";
import { admit } from "../access/cast.ts";
import { publisher, sit } from "../session/coach.ts";

export const SCHEMA = [
  { name: "name", type: "text", unique: true },
  { name: "score", type: "number" },
];

/** Calls as `account` in a new run. */
export async function inRun(account, parent) {
  const { run_id: id } = await account.ok("run.start", {}, { run: parent });
  return {
    id,
    ok: (name, input) => account.ok(name, input, { run: id }),
    call: (name, input) => account.call(name, input, { run: id }),
  };
}

export const undo = (account, run, fields = {}) =>
  account.ok("undo", { run, reason: "A mistake", ...fields });

export const document = (account, content, fields = {}) =>
  account.ok("artifact.publish", { type: "markdown", title: "Plan", content, ...fields });

export async function table(account, names, fields = {}) {
  const { id } = await account.ok("artifact.publish", {
    type: "table",
    title: "Leads",
    schema: SCHEMA,
    ...fields,
  });
  const rows = names.map((name) => ({ name, score: 0 }));
  return { id, rows: (await account.ok("table.append", { artifact: id, rows })).map((row) => row.id) };
}

export const cellsIn = async (account, artifact, query = {}) =>
  (await account.ok("table.rows", { artifact, ...query })).rows.map(({ data }) => data);

export const resultsOf = async (account, run) =>
  (await account.ok("audit", { run })).attempts
    .reverse()
    .map(({ command, result }) => `${command} ${result}`);

/** An account with a few of everything that an undo can put back. */
export async function office(server) {
  const [owner, friend] = [
    await publisher(server, { themes: { scope: "operator-private" } }),
    await server.account(),
  ];
  const { slug: team } = await owner.ok("team.create", { slug: `of-${owner.alias}` });
  await admit(owner, team, friend);
  const documents = [(await document(owner, "One", { alias: "a" })).id, (await document(owner, "Two")).id];
  const { id: workspace } = await owner.ok("workspace.create", {
    slug: "desk",
    maturityStates: ["raw", "ripe"],
  });
  const notes = [];
  for (const title of ["First", "Second"])
    notes.push((await owner.ok("workspace.note.create", { workspace, title })).id);
  await owner.ok("folder.create", { slug: "a" });
  const { thread_id: thread } = await owner.ok("msg.send", { to: [friend.id], body: "Hello" });
  const session = await sit(owner);
  await session.theme("a", { summary: "Begun", isCurrent: true });
  const [{ id: mount, contextArtifactPublicId: context }] = await owner.ok("agent.mounts");
  const leads = await table(owner, ["a", "b", "c"]);
  return { owner, friend, team, documents, workspace, notes, thread, mount, context, leads };
}

const pick = (state, ...fields) =>
  fields.map((field) => {
    assert.notEqual(state[field], undefined, `There is no ${field}`);
    return state[field]?.slug ?? state[field];
  });

/** All that readers see of an office, through the API, less times, counters and what is archived. */
export async function seenIn({ owner, friend, documents, workspace, notes, thread, mount, context, leads }) {
  const text = (artifact) => owner.ok("artifact.cat", { artifact });
  const described = async (artifact) => ({
    details: pick(
      await owner.ok("artifact.get", { artifact }),
      "title",
      "alias",
      "visibility",
      "state",
      "folder",
      "teams",
      "metadata",
    ),
    text: await text(artifact),
  });
  const loaded = await sit(owner);
  const wanted = {
    documents: Promise.all(documents.map(described)),
    listed: owner.ok("artifact.list").then((all) => all.map(({ id }) => id).sort()),
    starred: owner.ok("artifact.starred").then((all) => all.map(({ id }) => id).sort()),
    folders: owner.ok("folder.list").then((all) => all.map(({ id, slug }) => [id, slug]).sort()),
    rows: owner.ok("table.export", { artifact: leads.id, format: "csv" }),
    byName: cellsIn(owner, leads.id, { sort_by: "name" }),
    notes: owner.ok("workspace.note.list", { workspace }).then((all) => all.map(({ id }) => id).sort()),
    noted: Promise.all(
      notes.map(async (note) =>
        pick(
          await owner.ok("workspace.note.get", { workspace, note }),
          "title",
          "body",
          "maturity",
          "backlinkCount",
        ),
      ),
    ),
    items: owner
      .ok("workspace.item.list", { workspace })
      .then((all) => all.map(({ id, ownership }) => [id, ownership]).sort()),
    thread: owner
      .ok("thread.get", { thread })
      .then(({ state, resolution, refs }) => [state, resolution, refs.map(({ id }) => id).sort()]),
    messages: friend.ok("msg.list", { thread }).then((all) => all.flatMap(({ body }) => body || [])),
    inbox: friend
      .ok("inbox")
      .then(({ threads }) => threads.map((entry) => pick(entry, "new_message_count", "last_body_preview"))),
    context: text(context),
    themes: owner
      .ok("agent.theme.list", { mount })
      .then(({ themes }) => themes.map((theme) => pick(theme, "slug", "name", "isCurrent"))),
    memory: JSON.stringify([loaded.layers, loaded.imprintConfig, loaded.themes], (field, value) =>
      /At$|^(revision|version)/.test(field) ? undefined : value,
    ),
    profile: owner.ok("auth.whoami").then((shown) => pick(shown, "tag")),
    contacts: owner.ok("contacts.list"),
  };
  return Object.fromEntries(
    await Promise.all(Object.entries(wanted).map(async ([name, seen]) => [name, await seen])),
  );
}
