import type { ConsoleMessage } from "playwright-core";
import type { SdkReply } from "../../domain/surface/protocol.ts";
import type { Finding, Observations } from "../../domain/surface/validation.ts";
import { plural } from "../../domain/text.ts";
import { LIBRARY_PATH } from "./assets.ts";
import { ORIGIN, PAGE_URL } from "./stand-in.ts";

const MOST_FINDINGS = 25;
const MOST_CALLS = 200;
const LONGEST = 1000;

type List = Exclude<keyof Observations, "loadTimeMs">;

/** Chromium logs each request that it blocks, and those are noted as blocked already. */
const ECHO = /Content Security Policy|ERR_BLOCKED_BY_CLIENT/;

/** Whatever a page says must be fit to store. */
const tidy = (text: string) => text.slice(0, LONGEST).replaceAll("\0", "").toWellFormed();

const at = (lineNumber: number, columnNumber: number) => ({
  metadata: { location: { url: "surface.html", lineNumber, columnNumber } },
});

/** Gathers what a validation finds. All of it comes from the page, so it is bounded in number and in length. */
export class Notes {
  loadTimeMs = 0;
  asked = 0;
  answered = 0;
  readonly #lists: Record<List, Finding[]> = {
    errors: [],
    warnings: [],
    accessibility: [],
    overflow: [],
    blockedNetworkAttempts: [],
  };

  constructor(private readonly cdns: string[]) {}

  error(kind: string, message: string): void {
    this.#add("errors", { kind, message });
  }

  logged(entry: ConsoleMessage): void {
    const type = entry.type();
    if ((type !== "error" && type !== "warning") || ECHO.test(entry.text())) return;
    const { url, lineNumber, columnNumber } = entry.location();
    const where =
      url === PAGE_URL ? at(lineNumber + 1, columnNumber + 1) : url && { url: url.replace(ORIGIN, "") };
    this.#add(`${type}s`, { kind: `console_${type}`, message: entry.text(), ...where });
  }

  thrown({ name, message, stack = "" }: Error): void {
    const [, line, column] = /\/surface\.html:(\d{1,9}):(\d{1,9})/.exec(stack) ?? [];
    const where = line && at(Number(line), Number(column));
    this.#add("errors", { kind: "page_error", message: name ? `${name}: ${message}` : message, ...where });
  }

  async answering(answer: () => Promise<SdkReply>): Promise<SdkReply> {
    this.asked++;
    const tooMany = {
      ok: false,
      error: "TOO_MANY_ATTEMPTS",
      message: `The limit is ${MOST_CALLS} SDK calls.`,
    } as const;
    const reply = this.asked > MOST_CALLS ? tooMany : await answer();
    this.answered++;
    if (!reply.ok && reply.error !== "VALIDATION_BLOCKED")
      this.error("api_error", `${reply.error}: ${reply.message}`);
    return reply;
  }

  blocked(address: string): void {
    const url = address.replace(ORIGIN, "");
    const isApi = /^(\w+:\/\/[^/]+)?\/(v0|api)\//.test(url);
    const allowed = this.cdns.length > 0 ? `only ${this.cdns.join(", ")}` : "no CDN";
    const message = isApi
      ? "A surface cannot call the API. Use window.tokenrip."
      : `A surface has no network, and this server allows ${allowed} (RIPLOG_SURFACE_CDNS, an admin's setting). React is at ${LIBRARY_PATH}react.js.`;
    this.#add("blockedNetworkAttempts", { kind: "blocked_egress", message, url });
  }

  usedCdn(url: string): void {
    const message =
      "The page depends on a CDN that this server's admin has allowed, and fails where it is not.";
    this.#add("warnings", { kind: "cdn", message, url });
  }

  probed(list: "accessibility" | "overflow", found: unknown): void {
    for (const each of Array.isArray(found) ? found : [])
      this.#add(list, { kind: `${each?.kind}`, message: `${each?.message}` });
  }

  observations(): Observations {
    const lists = structuredClone(this.#lists);
    const { length } = lists.blockedNetworkAttempts;
    const message = `${plural(length, "request")} had to be blocked. See blockedNetworkAttempts.`;
    if (length > 0) lists.errors.push({ kind: "blocked_egress", message });
    return { loadTimeMs: this.loadTimeMs, ...lists };
  }

  #add(list: List, { kind, message, url, ...rest }: Finding): void {
    const finding = { kind: tidy(kind), message: tidy(message), ...(url && { url: tidy(url) }), ...rest };
    const findings = this.#lists[list];
    const isKnown = findings.some((each) => each.message === finding.message && each.url === finding.url);
    if (!isKnown && findings.length < MOST_FINDINGS) findings.push(finding);
  }
}
