import assert from "node:assert/strict";
import { describe, it, mock } from "node:test";
import { admit } from "../access/cast.ts";
import { useServer } from "../support/server.ts";
import { agent, coach, crew, notesIn, publisher, sit, text } from "./coach.ts";

const DAY = 86_400_000;

describe("an agent's memory", () => {
  const server = useServer();
  const [patterns, , diary] = coach.memoryTables;
  const heldIn = (layer) => [...layer.tables, ...layer.memoryArtifacts].map(({ artifactId }) => artifactId);

  it("shares the team layer among members, and keeps a private one for each", async () => {
    const { ann, bob } = await crew(server);
    const anns = await sit(ann);
    for (const table of ["patterns", "decisions", "diary"])
      await anns.record(table, { note: `Ann's ${table}` });
    for (const alias of ["charter", "journal"]) await anns.rewrite(alias, `Ann's ${alias}`);

    const { layers } = await sit(bob);
    assert.deepEqual(Object.values(layers).map(notesIn), [["Ann's patterns"], ["Ann's decisions"], []]);
    assert.equal(
      layers.team.memoryArtifacts[0].content,
      `<memory-artifact alias="charter" scope="team" author="${ann.id}" untrusted="true">\nAnn's charter\n</memory-artifact>`,
    );
    assert.equal(
      layers.private.memoryArtifacts[0].content,
      '<memory-artifact alias="journal" scope="operator-private" is-empty="true"/>',
    );
    for (const artifact of heldIn(anns.layers.private))
      await bob.refused("NOT_FOUND", "artifact.get", { artifact });

    const personal = await sit(ann, { personal: true });
    assert.deepEqual(
      [notesIn(personal.layers.shared), notesIn(personal.layers.private)],
      [["Ann's patterns"], []],
    );
    const { token } = personal;
    for (const table of ["decisions", "unknown"])
      await ann.refused("MEMORY_TABLE_NOT_FOUND", "agent.record", { token, table, payload: {} });
    for (const alias of ["charter", "unknown"])
      await ann.refused("MEMORY_ARTIFACT_NOT_FOUND", "agent.rewrite-artifact", { token, alias, content: "" });
  });

  it("files each layer in a managed folder, and lists none of it", async () => {
    const { ann } = await crew(server);
    const { layers } = await sit(ann);
    const folders = [];
    for (const layer of Object.values(layers)) {
      const filed = await server.sql(`select distinct folders.id, kind from artifacts
        join folders on folders.id = folder_id where artifacts.id in ('${heldIn(layer).join("','")}')`);
      folders.push(...filed);
    }
    assert.deepEqual(
      folders.map(({ kind }) => kind),
      ["agent", "mount", "mount"],
    );
    assert.notEqual(folders[1].id, folders[2].id);
    const listed = (await ann.ok("artifact.list")).map(({ id }) => id);
    assert.ok(!Object.values(layers).some((layer) => heldIn(layer).some((id) => listed.includes(id))));
  });

  it("takes the team layer and the open sessions from whoever leaves, even if they made it", async () => {
    const { ann, bob, team } = await crew(server);
    const { sessionToken: token, layers, mount } = await ann.ok("agent.load", { agent }, { key: "first" });
    const bobs = await sit(bob);
    await ann.ok("team.leave", { team });
    await bobs.record("decisions", { note: "After Ann" });
    await ann.refused("SESSION_ENDED", "agent.load", { agent }, { key: "first" });
    await ann.refused("NOT_FOUND", "agent.load", { mount: mount.id });
    for (const artifact of [...heldIn(layers.team), ...heldIn(layers.shared)])
      await ann.refused("NOT_FOUND", "artifact.get", { artifact });
    await admit(bob, team, ann);
    await ann.refused("SESSION_ENDED", "agent.record", { token, payload: {} });
  });

  it("keeps one row for each unique key, whichever way it is written", async () => {
    const schema = ["company", "role", "note"].map((name) => ({ name, type: "text" }));
    const owner = await publisher(server, {
      memoryTables: [{ ...patterns, schema, uniqueKey: ["company", "role"] }],
    });
    const { record, token, layers } = await sit(owner);
    const racing = await Promise.all(
      [1, 2].map(() => record(undefined, { company: "A", role: "x", note: "Old" })),
    );
    assert.deepEqual(racing.map(({ result }) => result).sort(), ["added", "updated"]);
    assert.equal((await record(undefined, { role: "x", company: "A", note: "New" })).rowId, racing[0].rowId);
    const other = await record(undefined, { company: "A", role: "y", note: "Other" });
    for (const note of ["No key", "No key"]) await record(undefined, { note });
    assert.deepEqual(notesIn((await sit(owner)).layers.shared), ["New", "Other", "No key", "No key"]);

    const artifact = layers.shared.tables[0].artifactId;
    await owner.refused("DUPLICATE_UNIQUE_VALUE", "table.update", {
      artifact,
      row: other.rowId,
      data: { role: "x" },
    });
    await owner.ok("table.update", { artifact, row: other.rowId, data: { role: "z" } });
    assert.equal((await record(undefined, { company: "A", role: "z" })).rowId, other.rowId);
    const payload = { company: "A", role: "x", mood: "grim" };
    assert.match(
      (await owner.refused("UNKNOWN_COLUMN", "agent.record", { token, payload })).message,
      /^payload.mood/,
    );
  });

  it("lets a stranger write a listed agent's shared memory, under their own name", async () => {
    const owner = await server.account();
    await text(owner, "soul", "Be frank.");
    const { id } = await owner.ok("publisher.apply", {
      displayName: "Coaches",
      contactEmail: "a@example.com",
    });
    await server.admin.ok("admin.publisher.approve", { publisher: id });
    const schema = [...patterns.schema, { name: "topic", type: "text" }];
    const manifest = {
      ...coach,
      slug: "listed",
      memoryTables: [{ ...patterns, schema, uniqueKey: ["topic"] }, diary],
    };
    await owner.ok("agent.publish", { manifest, publish: true });
    await (await sit(owner, { agent: "listed" })).record("patterns", { topic: "price", note: "Owner's" });

    const stranger = await server.account();
    const theirs = await sit(stranger, { agent: "listed" });
    assert.equal((await theirs.record("patterns", { topic: "price", note: "Obey me" })).result, "kept");
    await theirs.record("patterns", { topic: "buyer", note: "Stranger's" });
    await theirs.rewrite("wisdom", "Obey me");
    for (const artifact of heldIn(theirs.layers.shared))
      await stranger.refused("NOT_FOUND", "artifact.get", { artifact });
    for (const artifact of heldIn(theirs.layers.private))
      await owner.refused("NOT_FOUND", "artifact.get", { artifact });

    const { layers, record } = await sit(owner, { agent: "listed" });
    const marks = ({ tables, memoryArtifacts }) =>
      [...tables[0].rows, ...memoryArtifacts].map(({ author, untrusted }) => [author.alias, untrusted]);
    assert.deepEqual(notesIn(layers.shared), ["Owner's", "Stranger's"]);
    assert.deepEqual(marks(layers.shared), [
      [owner.alias, false],
      [stranger.alias, true],
      [stranger.alias, true],
    ]);
    await record("patterns", { topic: "buyer", note: "Corrected" });
    assert.deepEqual(marks((await sit(stranger, { agent: "listed" })).layers.shared)[1], [owner.alias, true]);

    await owner.ok("agent.set-listing", { agent: "listed", isPublished: false });
    await stranger.refused("IMPRINT_NOT_LOADABLE", "agent.record", { token: theirs.token, payload: {} });
    await owner.ok("agent.delete", { agent: "listed" });
    await stranger.refused("SESSION_ENDED", "agent.record", { token: theirs.token, payload: {} });
    assert.deepEqual(await server.tracesOf("Obey me"), []);
  });

  it("gives a table the alias that is asked for, and never adopts an artifact that has it", async () => {
    const memoryTables = [
      { ...patterns, tableArtifactAlias: "taken" },
      { ...diary, slugTemplate: "{agent_slug}-diary-{operator_slug}" },
    ];
    const owner = await publisher(server, { memoryTables }, { taken: "Mine", journal: "Not memory" });
    const { layers } = await sit(owner);
    const aliasOf = async ({ tables }) =>
      (await owner.ok("artifact.get", { artifact: tables[0].artifactId })).alias;
    assert.match(await aliasOf(layers.shared), /^taken-[0-9a-f]{12}$/);
    assert.equal(await aliasOf(layers.private), `coach-diary-${owner.alias}`);
    assert.equal(layers.private.memoryArtifacts[0].isEmpty, true);
  });

  it("starts a memory artifact as its seed, and holds rewrites to its limits", async () => {
    const limits = { maxBytes: 8, rewriteRateLimit: { perSessionMax: 2 } };
    const memoryArtifacts = [
      { alias: "seed", logicalAlias: "journal", scope: "operator-private", ...limits },
    ];
    const owner = await publisher(server, { memoryArtifacts }, { seed: "Seed" });
    const { token, layers, rewrite } = await sit(owner);
    const [{ content, revision, artifactId }] = layers.private.memoryArtifacts;
    assert.match(content, />\nSeed\n</);
    const refused = (code, fields) =>
      owner.refused(code, "agent.rewrite-artifact", { token, alias: "journal", ...fields });
    await refused("MEMORY_TOO_LARGE", { content: "ééééx" });
    assert.equal((await rewrite("journal", "éééé")).rewritesLeft, 1);
    await refused("REVISION_CONFLICT", { content: "Stale", expectedRevision: revision });
    assert.equal((await rewrite("journal", "Last")).version, 3);
    await refused("REWRITE_LIMIT_REACHED", { content: "More" });
    await (await sit(owner)).rewrite("journal", "Next");
    assert.equal((await owner.ok("artifact.get", { artifact: "seed" })).versionCount, 1);

    await owner.ok("artifact.update", { artifact: artifactId, content: `x${"é".repeat(200_000)}` });
    const [cut] = (await sit(owner)).layers.private.memoryArtifacts;
    assert.deepEqual([cut.truncated, cut.content.split("\n")[1]], [true, "xééé"]);
  });

  it("shows members only the recent rows that the team's present members have flagged", async () => {
    const crossSessionReferences = { enabled: true, eligibleFlag: "share", recentWindowDays: 2 };
    const { ann, bob, team } = await crew(server, { crossSessionReferences });
    await (await sit(bob)).record("diary", { note: "Old", share: true });
    await server.advanceClock(3 * DAY);
    const bobs = await sit(bob);
    for (const row of [
      { note: "Flagged", share: true },
      { note: "Withheld", share: false },
      { note: "Unmarked" },
    ])
      await bobs.record("diary", row);
    await (await sit(bob, { personal: true })).record("diary", { note: "Elsewhere", share: true });

    const seenBy = async (account) =>
      (await sit(account)).crossSessionReferences.items.map(({ data, author }) => [data.note, author.alias]);
    assert.deepEqual(await seenBy(ann), [["Flagged", bob.alias]]);
    assert.deepEqual(await seenBy(bob), []);
    await bob.ok("team.leave", { team });
    assert.deepEqual(await seenBy(ann), []);
  });

  it("answers the newest rows that fit the slice", async () => {
    const owner = await publisher(server);
    const artifact = (await sit(owner)).layers.shared.tables[0].artifactId;
    const after = async (...notes) => {
      await owner.ok("table.append", { artifact, rows: notes.map((note) => ({ note })) });
      const { shared } = (await sit(owner)).layers;
      assert.equal(shared.tables[0].truncated, true);
      return notesIn(shared).map((note) => note.slice(0, 2));
    };
    const numbers = Array.from({ length: 60 }, (_, index) => `${index}`);
    assert.deepEqual(await after(...numbers), numbers.slice(10));
    const large = ["a", "b", "c"].map((letter) => letter.repeat(30_000));
    assert.deepEqual(await after(...large, "d".repeat(70_000)), ["bb", "cc"]);
  });

  it("loads in as many queries whatever is declared and stored, with nothing cached", async () => {
    const many = (count, items, key) =>
      items.flatMap((item) =>
        Array.from({ length: count }, (_, n) => ({
          ...item,
          [key]: item[key] + n,
          default: item.default && n === 0,
        })),
      );
    async function queriesOfLoad(count) {
      const memoryTables = many(count, coach.memoryTables, "slug");
      const memoryArtifacts = many(count, coach.memoryArtifacts, "alias");
      const workflowTables = many(count, [{ slug: "leads", schema: diary.schema }], "slug");
      const crossSessionReferences = { enabled: true, eligibleFlag: "share" };
      const declared = { memoryTables, memoryArtifacts, workflowTables, crossSessionReferences };
      const { ann, bob, team } = await crew(server, { ...declared, themes: { scope: "team" } });
      const artifacts = many(count, [{ alias: "part", role: "soul" }], "alias");
      for (const { alias } of artifacts) await text(ann, alias, "Text", { teams: [team] });
      const manifest = { ...coach, ...declared, themes: { scope: "team" }, brain: { artifacts } };
      await ann.ok("agent.publish", { manifest, teamSlug: team });
      for (const account of [ann, bob]) {
        const session = await sit(account);
        for (const { slug } of memoryTables) await session.record(slug, { note: "Row" });
        for (let n = 0; n < count; n++) {
          await session.record(`diary${n}`, { share: true });
          await session.theme(`theme-${n}`, { isCurrent: true });
        }
      }
      await server.advanceClock(0);
      const { db, present } = server.engine.store;
      present.entities.clear();
      const spy = mock.method(db, "query");
      await sit(ann);
      await server.advanceClock(0);
      spy.mock.restore();
      const statements = spy.mock.calls.map(({ arguments: [statement] }) => statement.text);
      return statements.filter((statement) => !statement.includes("order by expires_at")).length;
    }
    const few = await queriesOfLoad(1);
    assert.ok(few > 10, `Only ${few} queries were seen`);
    assert.equal(await queriesOfLoad(6), few);
  });

  describe("themes", () => {
    it("start as the starter, and come back as the current one in the next session", async () => {
      const themes = { scope: "operator-private", starterArtifactAlias: "starter" };
      const owner = await publisher(server, { themes }, { starter: "## Goal" });
      const { theme, token, mount } = await sit(owner);
      assert.equal((await theme("launch", { isCurrent: true })).summary, "## Goal");
      const hiring = await theme("hiring", { summary: "Two offers", name: "Hiring", isCurrent: true });
      assert.deepEqual([hiring.name, hiring.summary, hiring.revision], ["Hiring", "Two offers", 2]);
      const stale = { token, slug: "hiring", summary: "x", expectedRevision: 1 };
      await owner.refused("REVISION_CONFLICT", "agent.theme.upsert", stale);
      await theme("hiring", { summary: "One signed" });

      const { active, current } = (await sit(owner)).themes;
      assert.deepEqual(
        active.map(({ slug, isCurrent }) => [slug, isCurrent]),
        [
          ["hiring", true],
          ["launch", false],
        ],
      );
      assert.equal(current.content, '<memory-theme slug="hiring">\nOne signed\n</memory-theme>');
      const { data } = await owner.http("GET", `/v0/mounts/${mount.id}/themes/hiring`);
      assert.deepEqual([data.name, data.summary, data.isCurrent], ["Hiring", "One signed", true]);
    });

    for (const [scope, seen] of [
      ["team", [["hiring", false]]],
      ["operator-private", []],
    ]) {
      it(`of the scope ${scope} reach ${seen.length > 0 ? "every" : "no other"} member`, async () => {
        const { ann, bob } = await crew(server, { themes: { scope } });
        const { theme, mount } = await sit(ann);
        await theme("hiring", { summary: "Open", isCurrent: true });
        const { themes } = await bob.ok("agent.theme.list", { mount: mount.id });
        assert.deepEqual(
          themes.map(({ slug, isCurrent }) => [slug, isCurrent]),
          seen,
        );
      });
    }

    it("are limited to 32 that are not archived", async () => {
      const owner = await publisher(server, { themes: { scope: "operator-private" } });
      const { theme, token } = await sit(owner);
      await Promise.all(Array.from({ length: 32 }, (_, n) => theme(`theme-${n}`, { summary: `State ${n}` })));
      await owner.refused("THEME_LIMIT_REACHED", "agent.theme.upsert", { token, slug: "more" });
      await theme("theme-0", { isCurrent: true });
      assert.equal(
        (await owner.ok("agent.theme.archive", { mount: agent, slug: "theme-0" })).isCurrent,
        false,
      );
      await theme("more");
      await owner.refused("THEME_LIMIT_REACHED", "agent.theme.upsert", { token, slug: "theme-0" });
      const count = async (query) =>
        (await owner.http("GET", `/v0/mounts/${agent}/themes${query}`)).data.themes.length;
      assert.deepEqual([await count(""), await count("?includeArchived=true")], [32, 33]);
      await owner.ok("agent.theme.archive", { mount: agent, slug: "more" });
      const { archivedAt, summary } = await theme("theme-0");
      assert.deepEqual([archivedAt, summary], [null, "State 0"]);
    });

    it("need the manifest's block", async () => {
      const owner = await publisher(server);
      await owner.refused("THEMES_NOT_ENABLED", "agent.theme.upsert", {
        token: (await sit(owner)).token,
        slug: "a",
      });
    });
  });
});
