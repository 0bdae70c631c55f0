import { type Credentials, EventStoreDBClient } from "@eventstore/db-client";
import { parseConnectionString } from "@eventstore/db-client/dist/Client/parseConnectionString.js";
import { refuse } from "../../../domain/errors.ts";

export interface Connection {
  client: EventStoreDBClient;
  /** What every call is given. */
  options: { credentials: Credentials; requiresLeader: true; deadline: number };
}

/** Two appends and a read must fit in the 30 seconds for which the head's lock may stand idle. */
const DEADLINE_MS = 5000;

/** Without TLS, credentials are never sent. */
const NOBODY = { username: "", password: "" };

const wrong = (problem: string) => refuse("INVALID_SETTING", `RIPLOG_EVENTSTORE_URL ${problem}.`);

/**
 * A call that has credentials of its own uses plain Append. The client's default, BatchAppend, has no deadline
 * and ends the process when the server is lost. Only the leader is asked, as a follower's stream may be shorter.
 */
export function connect(url: string): Connection {
  const { client, tls, defaultCredentials, defaultDeadline } = parse(url.replace(/^kurrentdb/, "esdb"));
  if (tls !== false && !defaultCredentials) throw wrong("needs a user and a password, or tls=false");
  const credentials = defaultCredentials ?? NOBODY;
  return { client, options: { credentials, requiresLeader: true, deadline: defaultDeadline ?? DEADLINE_MS } };
}

function parse(url: string) {
  try {
    return { ...parseConnectionString(url), client: EventStoreDBClient.connectionString(url) };
  } catch {
    // The client's own message repeats the URL, password and all.
    throw wrong("must be like esdb://localhost:2113?tls=false, and any file that it names must exist");
  }
}
