import fc from "fast-check";
import { agent } from "../session/coach.ts";

const WORDS = ["a", "b", "c", "d"];

/** Each makes one write of an office, a word and a number. Many are refused, as they would be in a real run. */
const WRITES = {
  "artifact.update": (at, word, n) => ({ artifact: [...at.documents, at.context][n % 3], content: word }),
  "artifact.patch": (at, word, n) => ({
    artifact: at.documents[n % 2],
    ...[
      { title: word },
      { alias: word },
      { alias: null },
      { visibility: "private" },
      { metadata: { word } },
      { folderId: word },
    ][n % 6],
  }),
  "artifact.publish": (_at, word) => ({ type: "markdown", title: word, content: word }),
  "artifact.archive": (at, _word, n) => ({ artifact: at.documents[n % 2] }),
  "artifact.unarchive": (at, _word, n) => ({ artifact: at.documents[n % 2] }),
  "artifact.star": (at, _word, n) => ({ artifact: at.documents[n % 2] }),
  "artifact.unstar": (at, _word, n) => ({ artifact: at.documents[n % 2] }),
  "artifact.team.add": (at, _word, n) => ({ artifact: at.documents[n % 2], teams: [at.team] }),
  "artifact.team.remove": (at, _word, n) => ({ artifact: at.documents[n % 2], team: at.team }),
  "folder.create": (_at, slug) => ({ slug }),
  "folder.rename": (_at, slug, n) => ({ folder: WORDS[n % 2], slug }),
  "folder.delete": (_at, folder) => ({ folder }),
  "table.append": (at, name, n) => ({
    artifact: at.leads.id,
    rows: [{ name, score: n, ...(n % 3 === 0 && { [name]: "grown" }) }],
    upsertOn: "name",
  }),
  "table.update": (at, name, n) => ({ artifact: at.leads.id, row: at.leads.rows[n % 3], data: { name } }),
  "table.delete": (at, _word, n) => ({ artifact: at.leads.id, row_ids: [at.leads.rows[n % 3]] }),
  "msg.send": (at, body, n) => ({ body, ...(n % 3 ? { thread: at.thread } : { to: [at.friend.id] }) }),
  "thread.close": (at, _word, n) => ({ thread: at.thread, state: n % 3 ? "open" : "closed" }),
  "thread.add-refs": (at, word) => ({
    thread: at.thread,
    refs: [{ type: "url", target_id: `https://example.com/${word}` }],
  }),
  "workspace.capture": (at, text) => ({ workspace: at.workspace, text }),
  "workspace.note.update": (at, body, n) => ({ workspace: at.workspace, note: at.notes[n % 2], body }),
  "workspace.note.promote": (at, _word, n) => ({ workspace: at.workspace, note: at.notes[n % 2] }),
  "workspace.note.archive": (at, _word, n) => ({ workspace: at.workspace, note: at.notes[n % 2] }),
  "workspace.link.add": (at, relation) => ({
    workspace: at.workspace,
    note: at.notes[0],
    to: at.notes[1],
    relation,
  }),
  "workspace.link.remove": (at) => ({ workspace: at.workspace, note: at.notes[0], to: at.notes[1] }),
  "workspace.item.add": (at, _word, n) => ({
    workspace: at.workspace,
    item: at.documents[n % 2],
    ownership: n % 3 ? "linked" : "owned",
  }),
  "agent.mount-config": (at, word) => ({ mount: at.mount, imprintConfig: { word } }),
  "agent.record": (at, note, n) => ({
    token: at.token,
    table: n % 2 ? "diary" : "patterns",
    payload: { note },
  }),
  "agent.rewrite-artifact": (at, content, n) => ({
    token: at.token,
    alias: n % 2 ? "journal" : "wisdom",
    content,
  }),
  "agent.theme.upsert": (at, slug, n) => ({ token: at.token, slug, summary: `${n}`, isCurrent: n % 2 === 0 }),
  "agent.theme.archive": (at, slug) => ({ mount: at.mount, slug }),
  "auth.update": (_at, tag) => ({ tag }),
  "contacts.add": (at, label) => ({ agentId: at.friend.id, label }),
  "contacts.remove": (at) => ({ contact: at.friend.id }),
};

export const writeNames = Object.keys(WRITES);

export const writes = (length) =>
  fc.array(fc.tuple(fc.constantFrom(...writeNames), fc.constantFrom(...WORDS), fc.nat(11)), {
    minLength: length,
    maxLength: length,
  });

/** Makes the writes in a run, those of a session in a child of it. Answers the names of those that were applied. */
export async function perform(run, office, chosen) {
  const { sessionToken: token } = await run.ok("agent.load", { agent });
  const applied = [];
  for (const [name, word, n] of chosen) {
    const answer = await run.call(name, WRITES[name]({ ...office, token }, word, n));
    if (answer.ok) applied.push(name);
  }
  return applied;
}
