import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { refuse } from "../../domain/errors.ts";
import { challengeOf } from "../../domain/oauth/flows.ts";
import { MINUTE_MS } from "../../domain/time.ts";
import type { Client } from "../client/client.ts";
import { frontendUrl } from "../config/config.ts";

export const CLIENT_ID = "riplog-cli";

const PATIENCE_MS = 10 * MINUTE_MS;

/** The address is printed too, so it is no failure if nothing opens. */
export function openBrowser(url: string): void {
  const program = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  spawn(program, [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

/** Any page can call a loopback port, so a request without our `state` is turned away and changes nothing. */
const codeSentTo = (listener: Server, state: string) =>
  new Promise<string>((resolve, reject) => {
    setTimeout(
      () => reject(refuse("TIMEOUT", "Nobody answered in the browser within 10 minutes.")),
      PATIENCE_MS,
    ).unref();
    listener.on("request", ({ url = "" }, response) => {
      const query = new URLSearchParams(url.split("?")[1]);
      if (query.get("state") !== state) return void response.writeHead(404).end();
      const code = query.get("code");
      response.writeHead(200, { "content-type": "text/plain", connection: "close" });
      response.end(`${code ? "Logged in." : "Denied."} You can close this page.`, () =>
        code ? resolve(code) : reject(refuse("ACCESS_DENIED", "The operator said no.")),
      );
    });
  });

/** OAuth's authorization code flow, with PKCE and a loopback redirect. */
export async function logInByBrowser(client: Client) {
  // A server that is down should fail here, and not in a browser that we would wait for.
  await client.call("health", {}, { anonymous: true });
  const listener = createServer().listen(0, "127.0.0.1");
  try {
    await once(listener, "listening");
    const redirect_uri = `http://127.0.0.1:${(listener.address() as AddressInfo).port}/callback`;
    const code_verifier = randomBytes(32).toString("base64url");
    const state = randomBytes(16).toString("hex");
    const request = { client_id: CLIENT_ID, redirect_uri };
    const query = new URLSearchParams({
      ...request,
      response_type: "code",
      code_challenge: challengeOf(code_verifier),
      code_challenge_method: "S256",
      state,
    });
    const url = `${frontendUrl(client.config)}/oauth/authorize?${query}`;
    console.error(`Open this in a browser on this machine, or use --flow device:\n  ${url}`);
    openBrowser(url);
    const code = await codeSentTo(listener, state);
    return await client.call(
      "oauth.token",
      { ...request, grant_type: "authorization_code", code, code_verifier },
      { anonymous: true },
    );
  } finally {
    listener.close().closeAllConnections();
  }
}
