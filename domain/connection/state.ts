import { entity } from "../entity.ts";
import { DAY_MS, later, MINUTE_MS } from "../time.ts";
import {
  ConnectionCreated,
  ConnectionDeleted,
  ConnectionDisabled,
  ConnectionUsed,
  SecretRotated,
  SecretStored,
  type Upstream,
} from "./events.ts";

/** The calls made in a span of time that began with the first of them. */
export interface Window {
  calls: number;
  endsAt: string;
}

export interface Connection {
  id: string;
  name: string;
  ownerId: string | null;
  teamId: string | null;
  upstream: Upstream;
  rateLimitPerMin: number;
  dailyQuota: number;
  minute: Window;
  day: Window;
  createdAt: string;
  disabledAt: string | null;
}

export const callsIn = ({ calls, endsAt }: Window, now: string) => (now < endsAt ? calls : 0);

const counted = ({ calls, endsAt }: Window, now: string, ms: number): Window =>
  now < endsAt ? { calls: calls + 1, endsAt } : { calls: 1, endsAt: later(now, ms) };

const ERASED: Upstream = {
  baseUrl: "",
  authType: "bearer",
  authHeaderName: null,
  allowedPaths: [],
  defaultHeaders: {},
  defaultQuery: {},
};

export const Connection = entity<Connection>("connection", {
  owner: (connection) => connection.ownerId,
  evolve: (on) => [
    on.create(
      ConnectionCreated,
      "connectionId",
      ({ connectionId, upstream = ERASED, ...rest }, { occurredAt }) => {
        const unused = { calls: 0, endsAt: occurredAt };
        return { ...rest, upstream, minute: unused, day: unused, createdAt: occurredAt, disabledAt: null };
      },
    ),
    on.change(ConnectionUsed, "connectionId", ({ minute, day }, _data, { occurredAt }) => ({
      minute: counted(minute, occurredAt, MINUTE_MS),
      day: counted(day, occurredAt, DAY_MS),
    })),
    on.change(ConnectionDisabled, "connectionId", (_connection, _data, { occurredAt }) => ({
      disabledAt: occurredAt,
    })),
    on.change(ConnectionDeleted, "connectionId", () => null),
  ],
});

/** Its id is the connection's. It is empty once that is disabled. */
export interface ConnectionSecret {
  id: string;
  sealed: string;
}

export const ConnectionSecret = entity<ConnectionSecret>("connection_secret", {
  // Being a subject is what lets an erasure find its events.
  owner: () => null,
  evolve: (on) => [
    on.create(SecretStored, "connectionId", ({ sealed = "" }) => ({ sealed })),
    on.change(SecretRotated, "connectionId", (_secret, { sealed = "" }) => ({ sealed })),
    on.change(ConnectionDisabled, "connectionId", () => ({ sealed: "" })),
    on.change(ConnectionDeleted, "connectionId", () => null),
  ],
});
