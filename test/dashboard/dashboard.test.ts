import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { chartIn } from "../../src/dashboard/viewers/chart-format.ts";
import { NEEDS_CHROMIUM, useBrowser } from "../support/browser.ts";
import { useServer } from "../support/server.ts";
import { gettingIn } from "./getting-in.ts";
import { managing, SHOP } from "./managing.ts";
import { pages } from "./pages.ts";
import { surfaces } from "./surfaces.ts";

describe("the dashboard", NEEDS_CHROMIUM, () => {
  const server = useServer({ env: { RIPLOG_EGRESS_ALLOW: SHOP } });
  const browser = useBrowser(server);
  describe("getting in", () => gettingIn(server, browser));
  describe("pages", () => pages(server, browser));
  describe("managing", () => managing(server, browser));
  describe("surfaces", () => surfaces(server, browser));
});

describe("the chart format", () => {
  it("is what the manual shows, and nothing that is only near it", () => {
    const [, example] = /```json\n(.*?)```/s.exec(readFileSync("docs/dashboard.md", "utf8"));
    assert.equal(chartIn(example).series.length, 2);
    const near = [{ type: "radar" }, { labels: ["one"] }, { series: [] }, { series: [null] }, { yLabel: {} }];
    const many = { labels: [], series: Array(101).fill({ name: "Empty", values: [] }) };
    for (const change of [...near, many])
      assert.equal(chartIn(JSON.stringify({ ...JSON.parse(example), ...change })), undefined);
    for (const text of ["null", "[]", "{"]) assert.equal(chartIn(text), undefined);
  });
});
