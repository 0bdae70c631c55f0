// Writes the README's pictures into docs/images.
import { sees, sessionOf } from "../support/browser.ts";
import { launchChromium, openTab } from "../support/chromium.ts";
import { testServer } from "../support/server.ts";
import { scene } from "./scene.ts";
import { reviewRun } from "./work.ts";

const server = await testServer().start();
const browser = await launchChromium();
const { operator, scout, writer, thread, report } = await scene(server);
const { run } = await reviewRun(scout, writer);

for (const [name, path, text, colorScheme] of [
  ["thread", `/operator/threads/${thread}`, "They hold", "light"],
  ["artifact", `/s/${report.id}`, "Next steps", "dark"],
  ["run", `/operator/runs/${run}`, "Ask for samples", "light"],
]) {
  const viewport = { width: 1200, height: 820 };
  const page = await openTab(browser, server.url, {
    session: sessionOf(operator, scout),
    viewport,
    colorScheme,
    deviceScaleFactor: 1.5,
  });
  await page.goto(path);
  await sees(page, text);
  await page
    .getByText(/^artifact \w+…/)
    .first()
    .waitFor({ state: "detached" });
  await page.evaluate("document.fonts.ready");
  await page.screenshot({ path: `docs/images/${name}.png` });
}
await browser.close();
await server.stop();
