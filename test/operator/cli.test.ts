import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { newOperator, PASSWORD } from "../support/operators.ts";
import { user } from "../support/rip.ts";
import { useServer } from "../support/server.ts";
import { atTerminal, envOf, lacks, noTerminal } from "../support/terminal.ts";
import { visit } from "./browser.ts";

/** Starts `rip`, and answers what `pattern` finds in its stderr, with its envelope to come. */
async function waiting(person, words, pattern) {
  const child = spawn("rip", words.split(" "), { env: envOf(person) });
  const printed = child.stdout.toArray().then((chunks) => JSON.parse(Buffer.concat(chunks)));
  const [prompt] = await once(child.stderr, "data");
  return { found: `${prompt}`.match(pattern)[0], printed };
}

const filesOf = ({ configDir }) =>
  readdirSync(configDir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join();

describe("operators on the command line", () => {
  const server = useServer();

  it("sets up, and without a keyring asks for the password each time", { skip: noTerminal }, async () => {
    const person = user(server);
    await person.ok("account create --alias scout");
    const { code, url } = await person.ok("operator-link");
    await server.anonymous.ok("auth.open", { token: new URL(url).searchParams.get("token") });
    const script = `rip operator setup '${server.setupUrl}' --name admin && rip auth login --operator && rip operator bind ${code} &&
      rip --profile default --agent scout artifact publish --type text --title T --content x && rip --profile default audit`;
    const screen = await atTerminal(person, script, Array(6).fill(PASSWORD));
    assert.match(screen, /no keyring.*scout is now bound.*operator\s+admin as scout\s+artifact.publish/s);
    assert.doesNotMatch(filesOf(person), /ripop_|staple/);
    assert.deepEqual(await server.sql("select from logins"), []);
    assert.deepEqual(await server.sql("select binding_signed from accounts where alias = 'scout'"), [
      { binding_signed: true },
    ]);
    await person.refused("TERMINAL_REQUIRED", "operator code");
  });

  it("keeps a login in the OS keyring, under its profile", {
    skip: noTerminal || lacks("gnome-keyring-daemon") || lacks("dbus-run-session"),
  }, async () => {
    const { name } = await newOperator(server, { admin: true });
    const person = user(server);
    const thread = await (await server.account()).ok("thread.create", {});
    writeFileSync(
      join(person.home, "session.sh"),
      `set -e
      export XDG_RUNTIME_DIR=$HOME TOKENRIP_OUTPUT=human
      printf unlock | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1 &
      trap "kill $!" EXIT
      until dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames | grep -q secrets; do sleep 0.1; done
      rip --profile work auth login --operator --name ${name}
      rip --profile work operator code </dev/null
      rip --profile work operator invite
      rip --profile home operator whoami </dev/null || true
      rip --profile work thread delete ${thread.id}
      rip --profile work operator password
      rip --profile work auth logout --operator
      rip --profile work operator logout`,
    );
    const screen = await atTerminal(person, "dbus-run-session sh session.sh", [
      PASSWORD,
      PASSWORD,
      PASSWORD,
      "a newer one",
      "a newer one",
    ]);
    assert.match(
      screen,
      /in the OS keyring.*--code \w{4}-.*invitation.*TERMINAL_REQUIRED.*Erased thread.*has a new password.*has revoked.*No login/s,
    );
    assert.doesNotMatch(filesOf(person), /ripop_|staple/);
  });

  it("logs an account in by browser, by device code, by connection code and by password", async () => {
    const operator = await newOperator(server);
    const aliasOf = async (person) => (await person.ok("auth whoami")).alias;
    const [laptop, device, bot, own, linked] = Array.from({ length: 5 }, () => user(server));

    const browser = await waiting(laptop, "auth login", /http:\S+/);
    const consent = await (await visit(browser.found)).submit("Sign in", {
      name: operator.name,
      password: PASSWORD,
    });
    const callback = (await consent.submit("Allow", { answer: "allow", alias: "laptop" })).headers.get(
      "location",
    );
    assert.equal((await visit(callback.replace("state=", "state=0"))).status, 404);
    await visit(callback);
    assert.equal((await browser.printed).data.alias, "laptop");

    const polling = await waiting(device, "auth login --flow device", /\w{4}-\w{4}/);
    await operator.ok("oauth.confirm", { user_code: polling.found, account: "laptop" });
    await polling.printed;
    await bot.ok(`auth claim ${(await operator.ok("operator.code")).code} --alias bot`);
    await own.ok(`account create --alias own --code ${(await operator.ok("operator.code")).code}`);
    await linked.ok(`auth link --alias ${operator.name}/bot --password -`, { input: `${PASSWORD}\n` });
    assert.deepEqual(await Promise.all([laptop, device, bot, own, linked].map(aliasOf)), [
      "laptop",
      "laptop",
      "bot",
      "own",
      "bot",
    ]);
    assert.ok((await operator.ok("operator.accounts")).accounts.every(({ signed }) => signed));
    assert.equal((await bot.ok("operator-link")).url, null);
    assert.match((await linked.ok("operator-link")).url, /\/operator\/auth\?token=/);
  });

  it("recovers a password from the store itself, with the server up or down", async () => {
    const { name } = await newOperator(server);
    const { RIPLOG_DATABASE_URL, RIPLOG_DATA_DIR } = server.env;
    const env = RIPLOG_DATABASE_URL ? { RIPLOG_DATABASE_URL } : { RIPLOG_DATA_DIR };
    const person = user({ url: server.url });
    const words = `operator recover ${name} --password-stdin`;
    await person.refused("STORE_NOT_FOUND", words, { input: "from afar" });
    await person.ok(words, { input: "while it is up\n", env });
    await server.anonymous.ok("operator.login", { name, password: "while it is up" });
    await server.stop();
    await person.ok(words, { input: "while it is down", env }).finally(() => server.start());
    await server.anonymous.ok("operator.login", { name, password: "while it is down" });
  });
});
