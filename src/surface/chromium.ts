import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Frame, type Page } from "playwright-core";
import type { Trial } from "../../commands/surface/browser.ts";
import type { Settings } from "../../domain/settings.ts";
import type { Observations } from "../../domain/surface/validation.ts";
import { asset } from "./assets.ts";
import { Notes } from "./notes.ts";
import { FRAME_URL, serveInPlaceOfNetwork } from "./stand-in.ts";

const WIDTHS = [1280, 375];
const HEIGHT = 800;

/** A page has settled once it has asked nothing for this long. One that never stops is looked at all the same. */
const QUIET_MS = 250;
const MOST_ROUNDS = 12;

/** Beneath the page's policy and the interception of its requests: no name or address resolves, and no UDP leaves. */
const NO_NETWORK = [
  "--host-resolver-rules=MAP * ~NOTFOUND",
  "--no-proxy-server",
  "--disable-quic",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
];

/** Each validation has a browser of its own, which knows none of the server's secrets. */
export async function tryInChromium(
  program: string,
  trial: Trial,
  settings: Settings,
): Promise<Observations> {
  const browser = await chromium.launch({
    executablePath: program,
    // In one process with its frame, a page is watched from its first instruction on.
    args: [
      ...NO_NETWORK,
      "--disable-gpu",
      "--disable-features=IsolateSandboxedIframes",
      "--js-flags=--max-old-space-size=512",
    ],
    env: { PATH: settings.surfaces.searchPath },
    // Chromium cannot use its own sandbox as root.
    chromiumSandbox: process.getuid?.() !== 0,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    timeout: 20_000,
  });
  const notes = new Notes(settings.surfaces.cdns);
  try {
    const page = await prepared(browser, trial, notes, settings);
    const { validationMs } = settings.limits;
    const late = await Promise.race([
      examine(page, notes).catch((error) =>
        notes.error("page_error", `The page could not be examined: ${error.message.split("\n")[0]}`),
      ),
      sleep(validationMs, true, { ref: false }),
    ]);
    if (late)
      notes.error("timeout", `The page was still busy after ${validationMs} ms (RIPLOG_MAX_VALIDATION_MS).`);
    return notes.observations();
  } finally {
    await browser.close();
  }
}

async function prepared(browser: Browser, trial: Trial, notes: Notes, settings: Settings): Promise<Page> {
  const context = await browser.newContext({ acceptDownloads: false });
  await context.route("**", serveInPlaceOfNetwork(trial, notes, settings));
  await context.exposeFunction("riplogAnswer", (message: unknown) =>
    notes.answering(() => trial.answer(message)),
  );
  await context.exposeFunction("riplogBlocked", (url: unknown) => notes.blocked(`${url}`));
  await context.addInitScript(await asset("witness.js"));
  const page = await context.newPage();
  page.on("console", (message) => notes.logged(message));
  page.on("pageerror", (error) => notes.thrown(error));
  return page;
}

async function examine(page: Page, notes: Notes): Promise<void> {
  const began = performance.now();
  await page.goto(FRAME_URL, { timeout: 0 });
  notes.loadTimeMs = Math.round(performance.now() - began);
  const [frame] = page.mainFrame().childFrames();
  if (!frame) throw new Error("It has no frame.");
  await settled(frame, notes);
  await frame.evaluate(await asset("probe.js"));
  notes.probed("accessibility", await frame.evaluate("riplogProbe.accessibility()"));
  for (const width of WIDTHS) {
    await page.setViewportSize({ width, height: HEIGHT });
    notes.probed("overflow", await frame.evaluate("riplogProbe.overflow()"));
  }
}

async function settled(frame: Frame, notes: Notes): Promise<void> {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { asked, answered } = notes;
    await sleep(QUIET_MS);
    // The page does this only when it is done with whatever it has queued.
    await frame.evaluate("new Promise((resume) => setTimeout(resume))");
    if (asked === answered && asked === notes.asked) return;
  }
}
