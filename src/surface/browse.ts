import { E_TIMEOUT, Semaphore, withTimeout } from "async-mutex";
import type { Logger } from "pino";
import which from "which";
import type { Browse } from "../../commands/surface/browser.ts";
import type { Settings } from "../../domain/settings.ts";

const PROGRAMS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

const AT_ONCE = 2;
const PATIENCE_MS = 5000;

const FAILED = "Chromium failed, and the server's log says how. Set RIPLOG_CHROMIUM to one that starts.";

const NO_SANDBOX =
  "Chromium cannot start its own sandbox here, and a page is not run without it. Allow the server's user to make user namespaces, or install the sandbox's helper (`apt install chromium-sandbox`).";

/** It is looked for each time, so that installing it needs no restart. */
async function findChromium({ chromium, searchPath }: Settings["surfaces"]) {
  for (const program of chromium ? [chromium] : PROGRAMS) {
    // An empty path would have it fall back on this process's own.
    const found = await which(program, { path: searchPath || "/dev/null", nothrow: true });
    if (found) return found;
  }
  return undefined;
}

/** Answers how to validate under some settings. All validations share one limit on how many browsers run. */
export function browsing(logger: Pick<Logger, "error">): (settings: Settings) => Browse {
  const browsers = withTimeout(new Semaphore(AT_ONCE), PATIENCE_MS);
  return (settings) => async (trial) => {
    const { chromium } = settings.surfaces;
    if (chromium === "off") return { skipped: "It is turned off. An admin can unset RIPLOG_CHROMIUM." };
    const program = await findChromium(settings.surfaces);
    if (!program) {
      const lack = chromium ? "RIPLOG_CHROMIUM names no program." : "The server has no Chromium on its PATH.";
      return {
        skipped: `${lack} Install it (\`apt install chromium\`), or set RIPLOG_CHROMIUM to its path.`,
      };
    }
    try {
      const { tryInChromium } = await import("./chromium.ts");
      return await browsers.runExclusive(() => tryInChromium(program, trial, settings));
    } catch (err) {
      if (err === E_TIMEOUT)
        return {
          skipped: `The limit is ${AT_ONCE} validations at once. Run \`rip surface validate\` shortly.`,
        };
      logger.error({ err }, "Chromium could not validate a surface");
      return { skipped: /sandboxing failed|No usable sandbox/.test(`${err}`) ? NO_SANDBOX : FAILED };
    }
  };
}
