import { refuse } from "../../domain/errors.ts";
import type { Report } from "../../domain/scenario/report.ts";
import type { Scenario } from "../../domain/scenario/scenario.ts";
import type { Client } from "../client/client.ts";

/** The store must not stand in for a server that is down. */
export const LIVE = { waitSeconds: 0 };

const wrong = (what: string, wanted: string, found: string) =>
  refuse("WRONG_TARGET", `The scenario is for the ${what} "${wanted}", and this is "${found}".`);

/**
 * Refuses any server, release or account but the scenario's, by reads alone. A scenario only ever checks where
 * requests go: a file from somebody else cannot send them, or a key, elsewhere.
 */
export async function checkTarget(
  { origin, release, account, mount }: Scenario,
  client: Client,
): Promise<Report["target"]> {
  const { key, profile, offline } = client.globals;
  if (key || profile || offline)
    throw refuse(
      "USAGE",
      "A test acts as an account on a live server, and takes no --key, --profile or --offline.",
    );
  if (new URL(origin).origin !== client.url.origin) throw wrong("server", origin, client.url.origin);
  const { version } = (await client.call("health", {}, LIVE)).data;
  if (release !== undefined && release !== version) throw wrong("release", release, version);
  const { agent_id, alias } = (await client.call("auth.whoami", {}, LIVE)).data;
  if (account !== agent_id && account !== alias) throw wrong("account", account, alias ?? agent_id);
  const { mount_id } = (await client.call("task.queue", { mount }, LIVE)).data;
  return { release: version, account_id: agent_id, mount_id };
}
