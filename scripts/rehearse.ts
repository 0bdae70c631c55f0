// Runs the commonest commands against a stub, and keeps the code that V8 compiled for them beside each bundle.
// A cache of the whole CLI would take longer to load than the rest of a rare command takes to compile.
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Script } from "node:vm";

const ID = "01900000-0000-7000-8000-000000000000";

const COMMANDS = [
  "inbox",
  `msg send Hello --thread ${ID}`,
  `thread get ${ID}`,
  "artifact publish --type text --title Notes --content Hello",
  "artifact get notes",
  'table append leads --data {"a":1}',
];

const stub = createServer((_request, response) => {
  response.setHeader("connection", "close").end('{"schema_version":1,"ok":true,"data":{}}');
});
await once(stub.listen(0, "127.0.0.1").unref(), "listening");

const origin = `http://127.0.0.1:${(stub.address() as AddressInfo).port}`;
const home = mkdtempSync(join(tmpdir(), "riplog-build-"));
const identity = { accountId: "rip1", publicKey: "", secretKey: "", apiKey: "tr_stub", origin };
writeFileSync(join(home, "identities.json"), JSON.stringify({ rip1: identity }), { mode: 0o600 });
process.env = { HOME: home, TOKENRIP_HOME: home, TOKENRIP_CONFIG_DIR: home, TOKENRIP_API_URL: origin };

async function rehearse(bundle: string, run: (load: () => object) => Promise<unknown>): Promise<void> {
  const filename = resolve(`dist/${bundle}.js`);
  const script = new Script(readFileSync(filename, "utf8"), { filename });
  await run(() => {
    const module = { filename, exports: {} };
    script.runInThisContext()(createRequire(filename), module);
    return module.exports;
  });
  writeFileSync(`dist/${bundle}.cache`, script.createCachedData());
}

await rehearse("cli", async (load) => {
  for (const command of COMMANDS) {
    process.argv = [process.execPath, "rip", ...command.split(" ")];
    load();
    await once(process, "beforeExit");
  }
});
await rehearse("engine", async (load) => {
  await (load() as typeof import("../src/offline.ts")).openDirect({ dataDir: home }).catch(() => {});
  await once(process, "beforeExit");
});
rmSync(home, { recursive: true });
