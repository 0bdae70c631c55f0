import type { Capability } from "./capability.ts";

export interface Implementation {
  id: string;
  /** Who does the work: the server, the harness that then submits the result, or either. */
  mode: "backend" | "harness" | "auto";
  requires: Capability[];
}

const onServer = (id: string, kind?: string): Implementation => ({
  id,
  mode: "backend",
  requires: kind ? [{ type: "server-credential", kind }] : [],
});

const inHarness = (id: string, ...requires: Capability[]): Implementation => ({
  id,
  mode: "harness",
  requires,
});

const LOCAL_CREDENTIALS = "~/.config/tokenrip/credentials.json";

const FEEDS = ["twitter", "reddit", "upwork", "jobboard"].map((source) => `feed-search-${source}`);

/** Each kind of tool that a manifest may name, with its implementations in order of preference. */
export const TOOL_KINDS = new Map<string, Implementation[]>([
  ["email-outbound", [onServer("email-postmark", "email-outbound"), onServer("email-smtp", "email-smtp")]],
  ["email-inbound", [inHarness("email-inbound")]],
  ["notify", [onServer("notify-slack", "notify-slack"), onServer("notify-webhook", "notify-webhook")]],
  ["notify-slack", [onServer("notify-slack", "notify-slack")]],
  [
    "twitter",
    [
      { ...onServer("twitter-api", "twitter"), mode: "auto" },
      inHarness("twitter-local", { type: "local-config-file", path: LOCAL_CREDENTIALS, key: "twitter" }),
      inHarness("twitter-browser", { type: "browser-auth", origin: "https://x.com" }),
    ],
  ],
  ["pdf-generate", [onServer("pdf-generate")]],
  ["doc-parse", [onServer("doc-parse")]],
  ...FEEDS.map((kind): [string, Implementation[]] => [kind, [inHarness(kind)]]),
]);

/** Whether an operator has to prepare their own machine for it. */
export const needsLocalSetup = ({ requires }: Implementation) =>
  requires.some(({ type }) => type !== "server-credential");
