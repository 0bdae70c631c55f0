import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium } from "playwright-core";

export const chromiumPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((directory) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(directory, name)),
  )
  .find(existsSync);

export const launchChromium = () =>
  chromium.launch({ executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] });

/** A tab in a browser profile of its own, in which the dashboard has `session` already if it is given one. */
export async function openTab(
  browser: Browser,
  url: string,
  { session, ...options }: BrowserContextOptions & { session?: object } = {},
) {
  const { origin } = new URL(url);
  const localStorage = session ? [{ name: "riplog.session", value: JSON.stringify(session) }] : [];
  const context = await browser.newContext({
    baseURL: origin,
    storageState: { cookies: [], origins: [{ origin, localStorage }] },
    ...options,
  });
  context.setDefaultTimeout(20_000);
  return context.newPage();
}
