import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { isCommand } from "../../cli/command.ts";
import { findCommand, globalFlags } from "../../cli/parse.ts";
import { tree } from "../../cli/tree.ts";
import { everyCommand } from "../../cli/walk.ts";
import { wireCatalog } from "../../src/wire.ts";
import { ROOT } from "../support/scratch.ts";
import { callsIn, flagsNamedIn, listedIn } from "./mentions.ts";
import { GUIDES, linksOf, MANUAL, proseOf } from "./pages.ts";

globalThis.WIRE_CATALOG = JSON.stringify(wireCatalog);

const commands = await everyCommand(tree);

const takes = (command, flag) => flag in globalFlags || flag === "version" || flag in (command.flags ?? {});

/** Fails with each of a kind of mention that does not hold, and where too few were found to be all of them. */
async function assertAllHold(mentionsOf, atLeast, holds, pages = MANUAL) {
  const all = pages.flatMap((page) => mentionsOf(page).map((mention) => [page, mention]));
  assert.ok(all.length >= atLeast, `Only ${all.length} were found`);
  const wrong = [];
  for (const [page, mention] of all)
    if (!(await holds(mention))) wrong.push(`${page}: ${mention.text ?? JSON.stringify(mention)}`);
  assert.deepEqual(wrong, []);
}

describe("the docs", () => {
  it("call only commands that exist, with flags that those take", () =>
    assertAllHold(
      (page) => callsIn(page, Object.keys(tree)),
      500,
      ({ words, flags }) =>
        findCommand(tree, words, []).then(
          ({ node }) => flags.every((flag) => takes(isCommand(node) ? node : {}, flag) || node.takesFields),
          ({ code }) => code === "NOT_SUPPORTED",
        ),
    ));

  it("list in their tables only commands that exist, with flags that those take", () =>
    assertAllHold(listedIn, 100, ({ name, flags }) =>
      commands.some(
        ([path, command]) =>
          ` ${path.join(" ")}`.endsWith(` ${name}`) && flags.every((flag) => takes(command, flag)),
      ),
    ));

  it("name no flag that no command takes, except where they compare other programs", () =>
    assertAllHold(
      flagsNamedIn,
      100,
      (flag) => commands.some(([, command]) => takes(command, flag)),
      MANUAL.filter((page) => page !== "docs/compatibility.md"),
    ));

  it("link only to files and headings that exist", () => {
    const anchorOf = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-");
    const anchorsOf = (page) =>
      proseOf(page)
        .match(/(?<=^#+ ).*/gm)
        .map(anchorOf);
    return assertAllHold(
      linksOf,
      200,
      ({ path, heading }) => existsSync(join(ROOT, path)) && (!heading || anchorsOf(path).includes(heading)),
      // Only its links are checked, since it walks through a command that is made up.
      [...MANUAL, "CONTRIBUTING.md"],
    );
  });

  it("can each be reached from the README", () => {
    const linked = linksOf("README.md").map(({ path }) => path);
    assert.deepEqual(
      GUIDES.filter((guide) => !linked.includes(guide)),
      [],
    );
  });
});
