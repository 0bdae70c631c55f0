import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import manifest from "../../package.json" with { type: "json" };
import { serveProcess, user } from "../support/rip.ts";
import { ROOT, scratch } from "../support/scratch.ts";
import { describeEachStore, newStore } from "../support/store.ts";

const dependencies = Object.keys(manifest.dependencies);

/** It is Fastify's, and is named only to hold it to a release that supports Node 20. */
const HELD_BACK = "light-my-request";

/** What only some servers ever need. */
const ON_DEMAND = [
  ...["@aws-sdk/client-s3", "@aws-sdk/lib-storage", "@eventstore/db-client", "nats", "@electric-sql/pglite"],
  ...["playwright-core", "sharp", "pdfkit", "fontkit", "unpdf", "mammoth", "papaparse"],
  ...["nodemailer", "undici", "@modelcontextprotocol/server", "@a2a-js/sdk", "@napi-rs/keyring"],
];

const textsIn = (directory, names) =>
  readdirSync(directory)
    .filter((name) => names.test(name))
    .map((name) => readFileSync(join(directory, name), "utf8"));

describe("the package", () => {
  it("depends on nothing that the built code does not load", () => {
    const built = textsIn(join(ROOT, "dist"), /\.c?js$/).join("\n");
    const isLoaded = (name) =>
      [`from "${name}"`, `import("${name}")`, `require("${name}")`, `"${name}/`].some((use) =>
        built.includes(use),
      );
    assert.deepEqual(
      dependencies.filter((name) => !isLoaded(name)),
      [HELD_BACK],
    );
  });

  it("holds the licence of each library that is bundled into it", () => {
    const licences = readFileSync(join(ROOT, "dist/LICENSES.txt"), "utf8");
    for (const file of ["react/LICENSE", "@noble/curves/LICENSE", "@fontsource-variable/inter/LICENSE"])
      assert.ok(licences.includes(readFileSync(join(ROOT, "node_modules", file), "utf8").trim()), file);
  });
});

describeEachStore("a server", (store) => {
  it("loads no optional part for plain work", async () => {
    // V8 then lists every script that it ran, in worker threads too.
    const coverage = scratch();
    const server = await serveProcess({ ...(await newStore(store)), NODE_V8_COVERAGE: coverage });
    const me = user(server);
    await me.ok("account create --alias scout");
    await me.ok("artifact publish --type markdown --title Hello --content Hello");
    await me.ok("search hello");
    assert.ok((await fetch(`${server.url}/dashboard/main.js`, { method: "HEAD" })).ok);
    assert.equal(await server.stop(), 0);

    const scripts = textsIn(coverage, /\.json$/).flatMap((text) => JSON.parse(text).result);
    const loaded = dependencies.filter((name) =>
      scripts.some(({ url }) => url.includes(`/node_modules/${name}/`)),
    );
    assert.ok(loaded.includes("pg"));
    assert.deepEqual(
      ON_DEMAND.filter((name) => loaded.includes(name) || !dependencies.includes(name)),
      store === "embedded" ? ["@electric-sql/pglite"] : [],
    );
  });
});
