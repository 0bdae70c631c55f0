// Follows the docs as a newcomer would: the README's job, and then each guide's examples in the README's order.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { PASSWORD } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { ROOT, scratch } from "../support/scratch.ts";
import { testServer } from "../support/server.ts";
import { newStore } from "../support/store.ts";
import { atTerminal, noTerminal } from "../support/terminal.ts";
import { examplesOf, GUIDES, linksOf, MAIN_JOB } from "./pages.ts";

const FAILS = / # fails with ([A-Z_]+).*/g;

/** What would reach past the test's own servers. The other two hosts here occur only as data. */
const OUTSIDE = [
  /\b(rip serve|docker|npm|npx)\b/,
  /:\/\/(?!127\.0\.0\.1:7447|api\.example\.com|example\.com|www\.w3\.org)/,
];

/** A line of output, in which `…` stands for any text. */
const patternOf = (line) => new RegExp(line.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll("…", ".*"));

describe("the examples", { skip: noTerminal }, () => {
  const server = testServer();
  const me = user(server);
  const api = createServer((_request, response) => response.end("[]"));
  const apiHost = () => `127.0.0.1:${api.address().port}`;

  /** Every line must succeed, but for those that say how they fail. */
  async function paste(script, directory) {
    for (const outside of OUTSIDE)
      assert.doesNotMatch(
        script.replace(/ # .*/g, ""),
        outside,
        "Begin it with `# Not run by the tests: <why>.`",
      );
    const file = join(scratch(), "examples.sh");
    const aimed = script
      .replaceAll("http://127.0.0.1:7447", server.url)
      .replaceAll("https://api.example.com", `http://${apiHost()}`);
    writeFileSync(file, `cd '${directory}'\n${aimed.replace(FAILS, " || true")}\nwait`);
    const typed = { "approve or decline": Array(9).fill("approve") };
    const screen = await atTerminal(
      me,
      `timeout --foreground 60 bash -euo pipefail ${file}`,
      PASSWORD,
      typed,
    );
    // The shell overlooks a failure before `&&`, in an argument or in the background.
    const codes = (text, pattern) => [...text.matchAll(pattern)].map(([, code]) => code);
    assert.deepEqual(codes(screen, /Error \[([A-Z_]+)\]/g), codes(script, FAILS), screen);
    return screen;
  }

  before(async () => {
    await once(api.listen(0, "127.0.0.1"), "listening");
    server.env = {
      ...(await newStore()),
      RIPLOG_DATA_DIR: join(me.home, ".local/share/riplog"),
      RIPLOG_EGRESS_ALLOW: apiHost(),
      RIPLOG_CHROMIUM: "off",
    };
    await server.start();
    await paste(MAIN_JOB, ROOT);
  });
  after(() => {
    api.close();
    return server.verify().finally(server.stop);
  });

  const inOrder = new Set([...linksOf("README.md").map(({ path }) => path), ...GUIDES]);
  for (const guide of [...inOrder].filter((path) => GUIDES.includes(path))) {
    const examples = examplesOf(guide).filter(({ runs }) => runs);
    if (examples.length === 0) continue;
    it(`of ${guide} work when pasted`, async () => {
      const screen = await paste(examples.map(({ script }) => script).join("\n"), scratch());
      for (const line of examples.flatMap(({ prints }) => prints)) assert.match(screen, patternOf(line));
    });
  }
});
