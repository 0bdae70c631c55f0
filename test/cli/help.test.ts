import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { isCommand } from "../../cli/command.ts";
import { commandHelp } from "../../cli/help.ts";
import { findCommand, parseCommandLine, partFields } from "../../cli/parse.ts";
import { ANSWERED_BY } from "../../cli/schema/operations.ts";
import { ENDING, FOR_AGENT, STEPS } from "../../cli/tour/words.ts";
import { tree } from "../../cli/tree.ts";
import { everyCommand } from "../../cli/walk.ts";
import { bootloader } from "../../src/guide/bootloader.ts";
import { skill } from "../../src/guide/skill.ts";
import { schemaDocuments } from "../../src/schemas.ts";
import { wireCatalog } from "../../src/wire.ts";
import { user } from "../support/rip.ts";
import { findProgram } from "../support/scratch.ts";
import { wordsOf } from "./words.ts";

globalThis.WIRE_CATALOG = JSON.stringify(wireCatalog);

const commands = await everyCommand(tree);
const me = user({ url: "http://127.0.0.1:1" });

/** The path of the command that a line calls. It throws what the parser would say. */
async function parse(line) {
  const path = [];
  const { node, rest } = await findCommand(tree, wordsOf(line), path);
  assert.ok(isCommand(node), "It names a group");
  parseCommandLine(node, partFields(node, rest).declared);
  return path.join(" ");
}

const problemOf = (line) =>
  parse(line).then(
    () => undefined,
    ({ message }) => message,
  );

describe("help", () => {
  it("shows for every command an example that parses, and that calls this command", async () => {
    assert.ok(commands.length > 150);
    const wrong = [];
    for (const [path, command] of commands) {
      const [, example] = commandHelp(path, command).split("Example:\n");
      const called = await parse(example).catch(({ message }) => message);
      if (called !== path.join(" ")) wrong.push(`${path.join(" ")}: ${example.trim()} (${called})`);
    }
    assert.deepEqual(wrong, []);
  });

  it("names in the skill, the bootloader and the tour only commands and flags that exist", async () => {
    const texts = [skill(""), bootloader(""), FOR_AGENT, ENDING, ...STEPS.map(({ says }) => says)];
    const quoted = texts.flatMap((text) => text.match(/(?<=`)rip [a-z][^`]*(?=`)/g) ?? []);
    const lines = [...quoted, ...STEPS.map(({ tries }) => tries({ artifactId: "x" }))];
    assert.ok(lines.length > 40);
    // These two only name a command, in passing.
    const calls = lines.filter((line) => !["rip redact", "rip config set-url "].includes(line));
    for (const line of calls) assert.equal(await problemOf(line), undefined, line);
  });

  it("prints text to a pipe for every agent and publisher command but those of a session", () => {
    const others = commands
      .filter(
        ([[group], { prints, text }]) =>
          ["agent", "publisher"].includes(group) && !(prints === "text" && text),
      )
      .map(([[, verb]]) => verb);
    assert.deepEqual(others.sort(), [
      "end",
      "load",
      "record",
      "rewrite-artifact",
      "tool-execute",
      "tool-submit",
    ]);
  });

  it("has a schema for every command that prints an envelope of its own", () => {
    const spoken = (name) => name.replace(/[.-]/g, " ");
    const titles = Object.keys(schemaDocuments().commands).map(spoken);
    const bare = /^(serve|schema|completion|mcp|run\.exec|request\.resume)\b/;
    const lacking = commands
      .map(([path]) => path.join("."))
      .filter((name) => !bare.test(name) && !titles.includes(spoken(ANSWERED_BY[name] ?? name)));
    assert.deepEqual(lacking, [], "Name each in cli/schema/operations.ts, or in src/schema/printed.ts");
  });

  it("suggests what was meant", async () => {
    for (const [typed, meant] of [
      ["artifact publsh", "rip artifact publish"],
      ["inbxo", "rip inbox"],
      ["Inbox", "rip inbox"],
      ["inbox claer", "rip inbox clear"],
      ["whoami", "rip auth whoami"],
      ["worksp list", "rip workspace"],
      ["inbox --limt 5", "--limit"],
    ]) {
      assert.ok((await problemOf(`rip ${typed}`)).includes(`Did you mean \`${meant}\``), typed);
    }
    assert.match(await problemOf("rip msg zzz"), /no command zzz\. It has: send/);
    assert.equal(await problemOf("rip inbox --team clean"), undefined);
  });

  it("is also asked for by the word help", async () => {
    assert.match((await me.rip("help artifact publish")).stdout, /^Usage: rip artifact publish/);
  });
});

describe("completions", () => {
  const offered = async (...words) =>
    (await me.rip(["completion", "words", "--", ...words])).stdout.match(/^[^\t\n]+/gm) ?? [];

  it("offer commands, flags and a flag's choices, and nothing where a file or any text may stand", async () => {
    const found = await Promise.all([
      offered("--agent", "scout", "art", "unar"),
      offered("audit", "--res"),
      offered("audit", "--result", "re"),
      offered("artifact", "publish", ""),
      offered("nonsense", "--help", ""),
    ]);
    assert.deepEqual(found, [["unarchive"], ["--result"], ["refused"], [], []]);
  });

  it("work in bash", async () => {
    const { stdout } = await me.bash(`eval "$(rip completion bash)"
      COMP_WORDS=(rip artifact dele later); COMP_CWORD=2
      $(complete -p rip | grep -o '_rip'); echo "\${COMPREPLY[@]}"`);
    assert.equal(stdout, "delete delete-version\n");
  });

  it("work in fish", { skip: !findProgram("fish") && "fish is not installed" }, async () => {
    writeFileSync(join(me.home, "notes.md"), "");
    const script =
      "rip completion fish | source; complete -C 'rip msg se'; complete -C 'rip artifact publish no'";
    assert.match((await me.run("fish", ["-N", "-c", script])).stdout, /^send\t.+\nnotes\.md\n$/);
  });

  it("work in zsh, at a terminal", {
    skip: !findProgram("zsh") && "zsh is not installed",
    timeout: 30_000,
  }, async () => {
    const { stdout } = await me.run("zsh", [
      "-fc",
      `zmodload zsh/zpty; zpty shell zsh -fi
      zpty -w shell 'autoload -U compinit; compinit -uD; eval "$(rip completion zsh)"'
      zpty -w shell $'rip artifact unar\\t--help; exit'
      zpty -r shell`,
    ]);
    assert.match(stdout, /Usage: rip artifact unarchive/);
  });
});
