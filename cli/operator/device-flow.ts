import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { DEVICE_GRANT } from "../../domain/oauth/flows.ts";
import { codeOf } from "../client/attempt.ts";
import type { Client } from "../client/client.ts";
import { pageUrl } from "../config/config.ts";
import { plain } from "../render.ts";
import { CLIENT_ID } from "./browser-flow.ts";

/** OAuth's device flow. The server ends the wait when the code expires. */
export async function logInByDevice(client: Client) {
  const started = await client.call(
    "oauth.device",
    { client_id: CLIENT_ID },
    { anonymous: true, key: randomUUID() },
  );
  const { device_code, user_code, verification_uri, interval } = started.data;
  const page = pageUrl(client.config, verification_uri, "/device");
  console.error(
    plain(
      `Have your operator open ${page} and enter the code ${user_code}\nor run: rip operator confirm ${user_code}`,
    ),
  );
  for (;;) {
    await sleep(interval * 1000);
    try {
      return await client.call(
        "oauth.token",
        { grant_type: DEVICE_GRANT, client_id: CLIENT_ID, device_code },
        { anonymous: true },
      );
    } catch (error) {
      if (codeOf(error) !== "AUTHORIZATION_PENDING") throw error;
    }
  }
}
