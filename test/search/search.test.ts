import assert from "node:assert/strict";
import { before, beforeEach, it } from "node:test";
import fc from "fast-check";
import { user } from "../support/rip.ts";
import { eventually } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { describeEachStore } from "../support/store.ts";

const distinctWords = (count, prefix) =>
  Array.from({ length: count }, (_, at) => prefix + at.toString(36)).join(" ");

const filler = (bytes) => "Lorem ipsum dolor sit amet. ".repeat(Math.ceil(bytes / 28)).slice(0, bytes);

describeEachStore("search", (store) => {
  const server = useServer({ store });
  let me;
  let friend;
  before(async () => {
    friend = await server.account();
  });
  beforeEach(async () => {
    me = await server.account();
  });

  const publish = async (content, fields, by = me) =>
    (await by.ok("artifact.publish", { type: "markdown", title: "Note", content, ...fields })).id;
  const open = (body, fields) =>
    me.ok("thread.create", { collaborators: [friend.id], message: { body }, ...fields });
  const results = async (q, filters, by = me) => (await by.ok("search", { q, ...filters })).results;
  const found = async (q, filters, by = me) => {
    const { results, total } = await by.ok("search", { q, ...filters });
    assert.equal(total, results.length);
    return results.map(({ id }) => id).sort();
  };
  const finds = async (expected, filters) => {
    for (const [q, ids] of Object.entries(expected))
      assert.deepEqual(await found(q, filters), ids.toSorted(), q);
  };

  it("answers on the wire form that the Tokenrip CLI reads, and appends nothing", async () => {
    const id = await publish("# Plan\n\n## Costs\n\nWe **are** deploying on Friday.", { title: "Launch" });
    const { thread_id } = await me.ok("msg.send", { to: [friend.id], body: "Deployed!", intent: "inform" });
    const position = server.position;
    const { data } = await me.http("GET", "/v0/search?q=deploy&since=7&mode=hybrid&include_archived=true");
    const [thread, artifact] = data.results;
    assert.deepEqual([data.total, data.total_capped, data.mode], [2, false, "keyword"]);
    assert.deepEqual(artifact, {
      type: "artifact",
      id,
      title: "Launch",
      url: `${server.url}/s/${id}`,
      updated_at: (await me.ok("artifact.get", { artifact: id })).updatedAt,
      snippet: "# Plan ## Costs We are **deploying** on Friday.",
      match_section: "Costs",
      author: { agent_id: me.id, alias: me.alias, is_person: false },
      untrusted: false,
      artifact: { artifact_type: "markdown", version_count: 1 },
    });
    assert.deepEqual([thread.id, thread.snippet], [thread_id, "**Deployed**!"]);
    assert.deepEqual(thread.thread, {
      state: "open",
      last_intent: "inform",
      collaborator_count: 2,
      match_sequence: 1,
    });
    assert.equal(server.position, position);
    await me.refused("NOT_SUPPORTED", "search", { q: "deploy", mode: "semantic" });
  });

  it("keeps terminal escapes out of snippets", async () => {
    await publish("before\u001b[2J needle\u009b after");
    assert.equal((await results("needle"))[0].snippet, "before [2J **needle** after");
  });

  it("reads phrases, OR and exclusions, over the whole of a document", async () => {
    const long = await publish(`quarterly ${filler(20_000)} report draft`, { title: "Finance" });
    const short = await publish("The quarterly reports are in.");
    const { id: thread } = await open("An annual report");
    await finds({
      "quarterly report": [long, short],
      "finance draft": [long],
      '"quarterly report"': [short],
      "“quarterly report": [short],
      "quarterly -draft": [short],
      'report -"quarterly report"': [long, thread],
      "annual OR draft": [long, thread],
      "quarterly annual OR draft": [long],
      "the OR annual OR": [thread],
      "-draft": [],
    });
  });

  it("ranks a title first, then more hits, and pages without gaps", async () => {
    const titled = await publish("Nothing here.", { title: "Herons" });
    const often = await publish("Heron, heron, heron.");
    const once = await publish("A heron.");
    const pages = [await results("heron", { limit: 2 }), await results("heron", { limit: 2, offset: 2 })];
    assert.deepEqual(
      pages.flat().map(({ id }) => id),
      [titled, often, once],
    );
  });

  it("finds any language, whatever its case, accents or width, in artifacts and messages alike", async () => {
    const text =
      "明日の会議です café ПРИВЕТ Straße 서울에서 ภาษาไทย हिन्दी ｶﾞｲﾄﾞ Łódź مُحَمَّد List<Widget> src/db/pool.ts";
    const both = [await publish(text), (await open(text)).id];
    const hits = {
      会議: "会議",
      議: "議",
      す: "す",
      明日の会議: "明日の会議",
      cafe: "café",
      "CAFE\u0301": "café",
      привет: "ПРИВЕТ",
      strasse: "Straße",
      서울: "서울",
      ไทย: "ไทย",
      हिन्दी: "हिन्दी",
      ガイド: "ｶﾞｲﾄﾞ",
      lodz: "Łódź",
      محمد: "مُحَمَّد",
      widgets: "Widget",
      "pool.ts": "pool",
    };
    for (const [q, hit] of Object.entries(hits)) {
      await finds({ [q]: both });
      for (const { snippet } of await results(q))
        assert.ok(snippet.includes(`**${hit}**`), `${q}: ${snippet}`);
    }
    await finds({ 議会: [], 会議室: [], '"です cafe"': both });
  });

  it("reads HTML without its markup and JSON without its escapes", async () => {
    const script = `<script>${"hidden(); ".repeat(20_000)}</script>`;
    const image = `<img alt="a > b" src="data:${"QUJD/".repeat(30_000)}">`;
    const html = `<h2>Menu</h2>${script}<!-- secret -->${image}<p class="fancy">Cr&egrave;me br<b>û</b>lée</p><p>tea</p>`;
    const page = await publish(html, { type: "html" });
    const json = await publish(String.raw`{"a":"one\nna\u00efve \u0000 \ud800"}`, { type: "json" });
    await finds({
      '"creme brulee tea"': [page],
      "hidden OR secret OR fancy OR qujd OR img": [],
      naive: [json],
    });
    const [{ snippet, match_section }] = await results("tea");
    assert.deepEqual([snippet, match_section], ["# Menu Crème brûlée **tea**", "Menu"]);
  });

  it("finds the last of 300,000 distinct words, and phrases across every cut", async () => {
    const id = await publish(`${distinctWords(300_000, "w")} zeppelin`);
    await finds({ zeppelin: [id], "w0 zeppelin": [id], "w0 -zeppelin": [] });
    const numbered = Array.from({ length: 12_000 }, (_, at) => `n${at}`);
    const cut = await publish(numbered.join(" "));
    const ends = await server.sql(
      `select substring(text from '(\\d+) $') as last from search_passages where id = '${cut}'`,
    );
    const lasts = ends.flatMap(({ last }) => (last ? Number(last) : []));
    assert.ok(lasts.length > 20);
    for (const last of lasts) await finds({ [`"${numbered.slice(last - 3, last + 4).join(" ")}"`]: [cut] });
    await me.ok("artifact.delete", { artifact: id });
  });

  it("takes a message of any allowed size and shape, and finds its end", async () => {
    const ideographs = Array.from({ length: 86_000 }, (_, at) =>
      String.fromCodePoint(0x4e00 + ((at * at) % 997)),
    );
    for (const [body, q] of [
      [`${distinctWords(45_000, "m")} grand finale`, '"grand finale"'],
      [`${ideographs.join("")}会議室`, "会議室"],
      [`${"x".repeat(3000)} afterword`, "afterword"],
      [`opening ${"ﷺ".repeat(80_000)}`, "opening"],
    ]) {
      await finds({ [q]: [(await open(body)).id] });
      assert.match((await results(q))[0].snippet, /\*\*/);
    }
  });

  it("answers any query without a fault", async () => {
    await publish('A "quoted" word - and more');
    await finds(
      Object.fromEntries(
        ["-".repeat(40), '"', "OR", "the", " ", "':* & !(\\", "x".repeat(1000)].map((q) => [q, []]),
      ),
    );
    const piece = fc.oneof(
      fc.constantFrom(...` "-'\\:*&|!()<>会ัﷺ`, " OR ", "word"),
      fc.string({ unit: "grapheme", maxLength: 2 }),
    );
    const queries = fc
      .array(piece, { minLength: 1, maxLength: 8 })
      .map((pieces) => `${pieces.join("").replaceAll("\0", "")} `);
    for (const q of fc.sample(queries, { seed: 1, numRuns: 100 })) await me.ok("search", { q });
    assert.match((await me.refused("INVALID_FIELD", "search", { q: distinctWords(33, "w") })).message, /32/);
  });

  it("filters", async () => {
    const [chart, archived] = [await publish('"otter"', { type: "chart" }), await publish("otter")];
    await me.ok("artifact.archive", { artifact: archived });
    const { id: closed } = await open("otter");
    await me.ok("thread.close", { thread: closed, state: "closed" });
    await server.advanceClock(3 * 86_400_000);
    const { id: linked } = await open("Hello", {
      metadata: { title: "Otters" },
      refs: [{ type: "artifact", target_id: chart }],
    });
    await me.ok("msg.send", { thread: linked, body: "Shall we?", intent: "propose" });
    for (const [filters, ids] of [
      [{}, [chart, closed, linked]],
      [{ type: "thread" }, [closed, linked]],
      [{ type: "artifact", include_archived: true }, [chart, archived]],
      [{ archived: true }, [archived]],
      [{ artifact_type: "chart" }, [chart]],
      [{ artifact_type: "html" }, []],
      [{ state: "closed" }, [closed]],
      [{ intent: "propose" }, [linked]],
      [{ ref: chart }, [linked]],
      [{ since: "2" }, [linked]],
    ]) {
      await finds({ otter: ids }, filters);
    }
    await me.refused("INVALID_FIELD", "search", { q: "otter", type: "artifact", state: "open" });
  });

  it("gives the best passages of one document", async () => {
    const content = `# Billing\nRefunds are rare.\n${filler(9000)}\n# Returns\n${filler(4000)} A refund takes a week. ${filler(4000)}`;
    const artifact = await publish(content, { visibility: "private" });
    const passages = await results("how many weeks does a refund take", { artifact });
    assert.deepEqual(
      passages.map(({ match_section }) => match_section),
      ["Returns", "Billing"],
    );
    await friend.refused("NOT_FOUND", "search", { q: "refund", artifact });
  });

  it("shows and counts only what the caller has a grant to, and leaving ends it at once", async () => {
    const other = await server.account();
    await publish("walrus", { visibility: "link" });
    await publish("walrus", { visibility: "public" });
    await open("walrus", { metadata: { title: "Walrus" } });
    assert.deepEqual(await found("walrus", {}, other), []);
    const { slug: team } = await me.ok("team.create", { slug: "finders" });
    await me.ok("team.add", { team, agentId: other.id });
    const shared = await publish("walrus");
    await me.ok("artifact.team.add", { artifact: shared, teams: [team] });
    const { id: thread } = await open("walrus", { collaborators: [], team });
    assert.deepEqual(await found("walrus", {}, other), [shared, thread].sort());
    await other.ok("team.leave", { team });
    assert.deepEqual(await found("walrus", {}, other), []);
    assert.equal((await server.anonymous.call("search", { q: "walrus" })).status, 401);
  });

  it("follows the current version, and keeps no trace of what is erased", async () => {
    const artifact = await publish(`${filler(300_000)} aardvark`, { title: "Okapi" });
    const { id: fork } = await me.ok("artifact.fork", { artifact, title: "Copy" });
    const second = await me.ok("artifact.update", { artifact, content: "bandicoot", title: "Quokka" });
    await finds({ aardvark: [fork], bandicoot: [artifact], okapi: [], quokka: [artifact] });
    await me.ok("artifact.delete-version", { artifact, version: second.id });
    await finds({ aardvark: [artifact, fork], bandicoot: [] });
    const third = await me.ok("artifact.update", { artifact, content: "capybara" });
    await me.ok("version.redact", { id: third.id, reason: "Leaked" });
    await server.verify();
    await me.ok("artifact.delete", { artifact });

    const { id: thread } = await open("dugong", { metadata: { title: "Echidna" } });
    const { id: message } = await me.ok("msg.send", { thread, body: "fossa" });
    await me.ok("message.redact", { id: message, reason: "Leaked" });
    await finds({ fossa: [], dugong: [thread] });
    await server.admin.ok("thread.delete", { thread });
    for (const word of ["okapi", "quokka", "bandicoot", "capybara", "dugong", "echidna", "fossa"]) {
      assert.deepEqual(await server.tracesOf(word), [], word);
    }
    await server.admin.ok("projections.rebuild");
    await finds({ aardvark: [fork] });
  });

  it("indexes small writes beside a large one, and ends with the last of racing updates", async () => {
    const artifact = await publish("first");
    const large = me.ok("artifact.update", { artifact, content: `${filler(2_000_000)} gazelle` });
    const marked = () => server.sql("select from search_backlog where bytes_read > 0");
    while ((await marked()).length === 0);
    await finds({ ibex: [await publish("ibex")] });
    await Promise.all([large, me.ok("artifact.update", { artifact, content: "jackal" })]);
    await finds({ jackal: [artifact], "gazelle OR lorem": [] });
  });

  it("finishes after a restart what a crash left unindexed", async () => {
    const id = await publish("kinkajou");
    await server.sql(`delete from search_passages where id = '${id}' and number > 0`);
    await server.sql(`insert into search_backlog values ('${id}', ${server.position}, 0, null)`);
    await server.stop();
    await server.start();
    while ((await server.sql("select from search_backlog")).length > 0);
    await finds({ kinkajou: [id] });
  });

  it("answers the same when strangers make a word common", async () => {
    const [mine, theirs] = [await publish("A lemur, a lemur."), await publish("lemur", {}, friend)];
    await publish("lemur", { title: "Lemurs" });
    const { id: thread } = await open("lemur");
    await open("Hello", { metadata: { title: "Lemur" } });
    const asked = () =>
      Promise.all(["lemur", "lemur -note", "lemur note"].map((q) => me.ok("search", { q })));
    const before = await asked();
    assert.ok(
      before[0].results.some(({ id }) => id === mine) && before[0].results.some(({ id }) => id === thread),
    );
    const crowd = "to_tsvector('english', 'lemur note') from generate_series(10, 6000) as n";
    await server.sql(`insert into search_passages (id, number, words) select '${theirs}', n, ${crowd}`);
    assert.deepEqual(await asked(), before);
    await server.sql(
      `insert into messages (id, thread_id, words) select gen_random_uuid(), '${theirs}', ${crowd}`,
    );
    assert.deepEqual(await asked(), before);
    await server.sql(`delete from search_passages where id = '${theirs}' and number >= 10`);
    await server.sql(`delete from messages where thread_id = '${theirs}'`);
  });

  if (store === "postgres") {
    it("merges the words of new messages into the index unasked", async () => {
      await server.sql("create extension pgstattuple schema public");
      const { id } = await open("A quokka");
      const pending = "select from public.pgstatginindex('messages_words_idx') where pending_tuples > 0";
      await eventually(async () => (await server.sql(pending)).length === 0, "the merge");
      await finds({ quokka: [id] });
    });
  }

  it("prints results on the command line", async () => {
    const { ok, rip } = user(server);
    await ok("account create --alias seeker");
    await ok(["artifact", "publish", "-", "--type", "markdown", "--title", "Field notes"], {
      input: "# Birds\nA \u001b[31m puffin",
    });
    const { stdout } = await rip("search puffins --artifact-type markdown --pretty");
    assert.match(
      stdout,
      /markdown .* Field notes\n {2}§ Birds: # Birds A \[31m \*\*puffin\*\*\n\n1 result\./,
    );
  });
});
