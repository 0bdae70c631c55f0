import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { findProgram, scratch } from "../support/scratch.ts";
import { useServer } from "../support/server.ts";
import { desk, examples, page } from "./scene.ts";

const skip = !findProgram("chromium") && "chromium is not installed";

async function listening(answer) {
  const listener = createServer(answer).listen(0, "127.0.0.1").unref();
  await once(listener, "listening");
  const host = `127.0.0.1:${listener.address().port}`;
  const made = { host, origin: `http://${host}`, connections: 0 };
  listener.on("connection", () => made.connections++);
  return made;
}

const outside = await listening((_request, response) => response.end());
const cdn = await listening(({ url }, response) => {
  const location = { "/latest.js": "/1.js", "/away.js": `${outside.origin}/1.js` }[url];
  if (location) return response.writeHead(302, { location }).end();
  response.writeHead(200, { "content-type": "text/javascript" }).end("window.library = 1");
});

const kinds = (findings) => findings.map(({ kind }) => kind);
const messages = (findings) => findings.map(({ message }) => message);

describe("validation in Chromium", { skip }, () => {
  const server = useServer({
    env: {
      PATH: process.env.PATH,
      RIPLOG_SURFACE_CDNS: cdn.origin,
      RIPLOG_EGRESS_ALLOW: `${cdn.host},${outside.host}`,
      RIPLOG_MAX_VALIDATION_MS: "60000",
    },
  });
  const udp = createSocket("udp4");
  let scene;
  before(async () => {
    scene = await desk(server);
    await once(udp.bind(0, "127.0.0.1"), "listening");
  });
  after(() => udp.close());

  async function validationOf(htmlContent) {
    const { validation, validationSkipped } = await scene.publish({ htmlContent });
    assert.ok(validation, validationSkipped);
    return validation;
  }

  it("passes the guide's React page, keeps the result, and does not run again for a retry", async () => {
    const { owner, draftOf } = scene;
    const publish = () => owner.ok("surface.publish", draftOf({ htmlContent: examples[0] }), { key: "once" });
    const { publicId: surface, revisionId, validation } = await publish();
    const { loadTimeMs: _, validatedAt: __, ...found } = validation;
    const none = { errors: [], warnings: [], accessibility: [], overflow: [], blockedNetworkAttempts: [] };
    assert.deepEqual(found, { ok: true, errorCount: 0, warningCount: 0, revisionId, ...none });
    assert.deepEqual(
      await server.eventsOf(async () => assert.deepEqual((await publish()).validation, validation)),
      [],
    );
    await owner.ok("surface.restore", { surface, revisionId });
    const { lastValidation, changedSinceValidation } = await owner.ok("surface.get", { surface });
    assert.deepEqual([lastValidation, changedSinceValidation], [validation, true]);
  });

  it("finds errors by the author's own lines, and what is inaccessible or too wide", async () => {
    const found = await validationOf(
      page(`<input><div id="wide" style="width: 900px">Wide</div>
        <script>console.error("Logged\\0"); console.warn("Careful")</script>
        <script>tokenrip.tables.rows("jobs").catch(() => {})</script>
        <script type="text/babel">
          const element = <p />;
          missing(element);
        </script>`),
    );
    const errors = found.errors.map(({ kind, message, metadata }) => [
      kind,
      message,
      metadata?.location.lineNumber,
    ]);
    assert.deepEqual(errors.sort(), [
      ["api_error", "BINDING_DENIED: The surface has no mount_table binding jobs.", undefined],
      ["console_error", "Logged", 3],
      ["page_error", "ReferenceError: missing is not defined", 7],
    ]);
    assert.deepEqual([kinds(found.accessibility), messages(found.warnings)], [["label"], ["Careful"]]);
    assert.deepEqual(messages(found.overflow), [
      "In a window 375 px wide, the page is 908 px, because of div#wide.",
    ]);
    assert.deepEqual([found.ok, found.errorCount, found.warningCount], [false, 3, 3]);
  });

  it("reads real data, blocks every write, and counts only the one that goes uncaught", async () => {
    let found;
    const events = await server.eventsOf(async () => {
      found = await validationOf(
        page(`<script type="module">
          const { surface, tables, artifacts, store } = tokenrip;
          const leads = store.table("leads");
          await leads.refresh();
          const [{ id }] = leads.getState().rows;
          leads.patch(id, { title: "Changed" });
          const shown = leads.getState().rows[0].data.title;
          await leads.flush();
          const { rows, validationBlocked, error } = leads.getState();
          const saved = await artifacts.saveVersion("notes", "New").catch(({ code }) => code);
          console.warn(JSON.stringify([surface.info().runtime, shown, rows[0].data.title, validationBlocked, error, saved]));
          tables.append("leads", [{ title: "Uncaught" }]);
        </script>`),
      );
    });
    assert.deepEqual(messages(found.warnings).map(JSON.parse), [
      ["validation", "Changed", "Acme", true, null, "VALIDATION_BLOCKED"],
    ]);
    assert.deepEqual(kinds(found.errors), ["page_error"]);
    assert.match(found.errors[0].message, /VALIDATION_BLOCKED/);
    assert.deepEqual(events, ["surface.created", "surface.revised", "surface.validated"]);
  });

  it("lets a page reach an allowed CDN and nothing else, and says which", async () => {
    let datagrams = 0;
    udp.on("message", () => datagrams++);
    const found = await validationOf(
      page(`<script src="${cdn.origin}/latest.js"></script>
        <script src="${cdn.origin}/away.js"></script>
        <script src="${outside.origin}/script.js"></script>
        <link rel="preconnect" href="${outside.origin}">
        <img alt="" src="${outside.origin}/image.png">
        <script>
          console.warn("library " + window.library + ", origin " + origin);
          fetch("/v0/health").catch(() => {});
          fetch("${cdn.origin}/fetch").catch(() => {});
          new WebSocket("ws://${outside.host}/socket");
          const turn = { urls: "turn:${outside.host}?transport=tcp", username: "a", credential: "b" };
          const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${udp.address().port}" }, turn] });
          peer.createDataChannel("out");
          peer.setLocalDescription();
        </script>`),
    );
    assert.deepEqual([outside.connections, datagrams], [0, 0]);
    assert.deepEqual(
      found.blockedNetworkAttempts.map(({ url }) => url).sort(),
      [
        "/v0/health",
        `${cdn.origin}/fetch`,
        `${outside.origin}/image.png`,
        `${outside.origin}/script.js`,
        `ws://${outside.host}/socket`,
      ].sort(),
    );
    const about = (end) => found.blockedNetworkAttempts.find(({ url }) => url.endsWith(end)).message;
    assert.match(about("health"), /Use window.tokenrip/);
    assert.match(about("script.js"), /RIPLOG_SURFACE_CDNS/);
    assert.equal(found.warnings.find(({ kind }) => kind === "cdn").url, cdn.origin);
    assert.ok(messages(found.warnings).includes("library 1, origin null"));
    assert.equal(found.ok, false);
  });

  it("stops a page that navigates away", async () => {
    const found = await validationOf(page(`<script>location = "${outside.origin}/?secret"</script>`));
    assert.deepEqual([found.ok, outside.connections], [false, 0]);
    assert.ok(found.blockedNetworkAttempts[0].url.startsWith(outside.origin));
  });

  it("gives up on a page that never rests", async () => {
    server.engine.settings.limits.validationMs = 1000;
    assert.deepEqual(kinds((await validationOf(page("<script>for (;;);</script>"))).errors), ["timeout"]);
  });

  it("says so when the browser does not start", async () => {
    server.engine.settings.surfaces.chromium = "false";
    const { validation, validationSkipped } = await scene.publish();
    assert.equal(validation, null);
    assert.match(validationSkipped, /did not run. Chromium failed/);
  });

  it("says so when the browser cannot start its sandbox", async () => {
    const program = join(scratch(), "chromium");
    writeFileSync(program, "#!/bin/sh\necho 'No usable sandbox!' >&2\nexit 1\n", { mode: 0o755 });
    server.engine.settings.surfaces.chromium = program;
    assert.match((await scene.publish()).validationSkipped, /did not run.*own sandbox.*user namespaces/);
  });
});
