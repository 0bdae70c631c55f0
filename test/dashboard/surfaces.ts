import assert from "node:assert/strict";
import { before, it } from "node:test";
import { assertAccessible, follow, press, sees, sessionOf, submit } from "../support/browser.ts";
import { newOperator } from "../support/operators.ts";
import { eventually } from "../support/scratch.ts";
import { desk, examples, page } from "../surface/scene.ts";

const inside = (tab) => tab.frameLocator("iframe").frameLocator("iframe");

/** A surface as a person uses it. */
export function surfaces(server, browser) {
  let scene;
  let session;
  before(async () => {
    const operator = await newOperator(server);
    scene = await desk(server, await operator.bind(await server.account()));
    session = sessionOf(operator, scene.owner);
  });

  it("opens from the list, edits a table as the person, and is promoted", async () => {
    const { owner, mount, publish } = scene;
    const { publicId: surface } = await publish({ title: "Leads", htmlContent: examples[0] });
    const tab = await browser.open("/operator/surfaces", { session });
    await follow(tab, "Leads");
    await inside(tab).getByLabel("Bolt").check();
    await submit(inside(tab), { "New lead": "<b>Cog</b>" }, "Add");
    await sees(inside(tab), "<b>Cog</b>");
    const seen = () => owner.ok("agent.table-rows", { mount, table: "leads", filter: "seen:true" });
    assert.equal((await eventually(async () => (await seen())[0])).data.title, "Bolt");
    const { attempts } = await owner.ok("audit", { subject: `surface:${surface}`, limit: 2 });
    assert.deepEqual(attempts.map(({ command, actor }) => `${command} ${actor}`).sort(), [
      "surface.append operator",
      "surface.patch operator",
    ]);

    await press(tab, "Promote");
    await tab.getByText("draft").waitFor({ state: "detached" });
    await assertAccessible(tab);
    await owner.ok("surface.update", { surface, htmlContent: page("Second revision") });
    await sees(inside(tab), "Second revision");
    await follow(tab, "Revisions");
    await press(tab, "Restore");
    await sees(tab, "Revision 3");
    await follow(tab, "Validation");
    await press(tab, "Validate now");
    await sees(tab, "Validation did not run");
  });

  it("saves a document, and keeps a draft that somebody else has overtaken", async () => {
    const { owner, notes: artifact, publish } = scene;
    const { draftUrl } = await publish({ htmlContent: examples[1] });
    const frame = inside(await browser.open(draftUrl, { session, expected: /409/ }));
    await sees(frame, "Version 1");
    await submit(frame, { Notes: "Mine" }, "Save");
    await sees(frame, "Version 2");
    await frame.getByLabel("Notes").fill("Mine again");
    await owner.ok("artifact.update", { artifact, content: "Theirs" });
    await press(frame, "Save");
    await sees(frame, "Somebody else has changed this.");
    assert.equal(await frame.getByLabel("Notes").inputValue(), "Mine again");
    assert.equal(await owner.ok("artifact.cat", { artifact }), "Theirs");
  });

  it("saves a hook's draft by itself, and is clean again once an overtaken one is discarded", async () => {
    const { owner, notes: artifact, publish } = scene;
    const htmlContent = page(`<main id="app"></main><script type="text/babel">
      function Editor() {
        const { draft, setDraft, discard, dirty, error, loading } = tokenrip.useArtifact("notes", { autosave: true, debounceMs: 20, pollMs: 0 });
        return loading || <>
          <textarea aria-label="Notes" value={draft} onChange={(event) => setDraft(event.target.value)} />
          <button onClick={discard}>Discard</button>
          <p>{error?.code ?? (dirty ? "Unsaved" : "Saved: " + draft)}</p>
        </>;
      }
      ReactDOM.createRoot(app).render(<Editor />);
    </script>`);
    const frame = inside(
      await browser.open((await publish({ htmlContent })).draftUrl, { session, expected: /409/ }),
    );
    await frame.getByLabel("Notes").fill("Typed");
    await sees(frame, "Saved: Typed");
    assert.equal(await owner.ok("artifact.cat", { artifact }), "Typed");
    await owner.ok("artifact.update", { artifact, content: "Overtaken" });
    await frame.getByLabel("Notes").fill("Typed on");
    await sees(frame, "REVISION_CONFLICT");
    await press(frame, "Discard");
    await sees(frame, "Saved: Overtaken");
  });

  it("reaches neither the login, the API, nor anything past its bindings", async () => {
    const { owner, bindings, publish } = scene;
    const other = await publish();
    const htmlContent = page(`<script type="module">
      const ask = (method, input) => new Promise((resolve, reject) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = ({ data }) => (data.ok ? resolve() : reject({ code: data.error }));
        top.postMessage({ method, input }, "*", [port2]);
      });
      const tries = [
        () => localStorage.length,
        () => top.localStorage.length,
        () => fetch("/v0/health"),
        () => tokenrip.tables.append("leads", { title: "Past" }),
        () => ask("read", { surface: "${other.publicId}", key: "notes" }),
        () => ask("patch", { key: "..", row: "..", htmlContent: "Replaced" }),
        () => ask("constructor", { key: "leads" }),
      ];
      const outcomes = await Promise.allSettled(tries.map(async (each) => each()));
      document.body.innerHTML = "<output></output><button>Leave</button>";
      document.querySelector("output").value = outcomes.map(({ reason }) => typeof reason?.code === "string" ? reason.code : reason?.name);
      document.querySelector("button").onclick = () => (location = "/v0/health?leak");
    </script>`);
    const leads = { ...bindings.leads, permissions: ["read"] };
    const { draftUrl, publicId: surface } = await publish({ htmlContent, bindings: { leads } });
    const tab = await browser.open(draftUrl, { session, expected: /Content Security Policy|403/ });
    assert.equal(
      await inside(tab).getByRole("status").textContent(),
      "SecurityError,SecurityError,TypeError,BINDING_DENIED,BINDING_DENIED,INVALID_FIELD,INVALID_FIELD",
    );
    assert.equal((await owner.ok("surface.get", { surface })).revision, 1);
    const stopped = tab.waitForEvent("console", (message) => /frame-src/.test(message.text()));
    await press(inside(tab), "Leave");
    await stopped;
  });
}
