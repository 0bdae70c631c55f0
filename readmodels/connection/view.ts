import Type, { type Static } from "typebox";
import { Upstream } from "../../domain/connection/events.ts";
import { Connection, callsIn } from "../../domain/connection/state.ts";
import { Count, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { referred, type Scope } from "../scope.ts";

export const ConnectionView = Type.Object({
  id: Uuid,
  name: Type.String(),
  ownerType: Type.Enum(["personal", "team"]),
  teamId: Nullable(Uuid),
  ...Upstream.properties,
  rateLimitPerMin: Count,
  dailyQuota: Count,
  quotaUsed: Count,
  createdAt: Time,
  disabledAt: Nullable(Time),
});

export const connectionView = (connection: Connection, now: string): Static<typeof ConnectionView> => ({
  id: connection.id,
  name: connection.name,
  ownerType: connection.teamId ? "team" : "personal",
  teamId: connection.teamId,
  ...connection.upstream,
  rateLimitPerMin: connection.rateLimitPerMin,
  dailyQuota: connection.dailyQuota,
  quotaUsed: callsIn(connection.day, now),
  createdAt: connection.createdAt,
  disabledAt: connection.disabledAt,
});

/** An answer that shows the connection as the command has left it. */
export const showingConnection =
  (id: string, { world, now }: Scope) =>
  async () =>
    connectionView(await referred(world, Connection, id), now);
