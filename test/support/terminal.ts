import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";

export const lacks = (program) =>
  spawnSync("sh", ["-c", `command -v ${program}`]).status !== 0 && `${program} is not installed`;
export const noTerminal =
  process.platform === "linux" ? lacks("script") : "the terminal is util-linux's script";

/** Whatever keyring or browser the tests' own user has is left alone. */
export const envOf = (person) => ({
  ...person.env(),
  DBUS_SESSION_BUS_ADDRESS: `unix:path=${person.home}/no-bus`,
  BROWSER: "true",
});

/**
 * Runs a shell script on a real terminal, typing each answer when a password is asked for, and `others` by how their
 * question ends. One answer that is in no list is typed however often it is asked for.
 */
export async function atTerminal(person, script, answers, others = {}) {
  const child = spawn("script", ["-qec", script, "/dev/null"], { env: envOf(person), cwd: person.home });
  const listed = Array.isArray(answers);
  let screen = "";
  let asked = 0;
  child.stdout.on("data", (chunk) => {
    screen += chunk;
    if (/password[^\n]*: $/i.test(screen))
      child.stdin.write(`${(listed ? answers[asked++] : answers) ?? "\x03"}\r`);
    for (const [question, typed] of Object.entries(others))
      if (`${chunk}`.includes(question)) child.stdin.write(`${typed.shift() ?? "\x03"}\r`);
  });
  const [code] = await once(child, "close");
  assert.equal(code, 0, screen);
  if (listed) assert.equal(asked, answers.length, screen);
  for (const answer of [answers].flat()) assert.ok(!screen.includes(answer), "A password was shown");
  return screen;
}
