import Type from "typebox";
import { AuthType, ConnectionCreated, SecretStored } from "../../domain/connection/events.ts";
import { Connection } from "../../domain/connection/state.ts";
import { assertSecret, assertUpstream } from "../../domain/connection/upstream.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { Fields, isUuid, Line, Matching, Secret } from "../../domain/schema.ts";
import { ownsTeam } from "../../domain/team/guards.ts";
import { holderNamed, InTeam } from "../../readmodels/connection/subject.ts";
import { ConnectionView, showingConnection } from "../../readmodels/connection/view.ts";
import { teamSubject } from "../../readmodels/team/subject.ts";
import { write } from "../operation.ts";

const MAX_CONNECTIONS = 200;

const Pairs = Type.Optional(
  Type.Record(Type.String(), Type.String({ maxLength: 2048 }), { maxProperties: 32 }),
);
const Limit = Type.Optional(Type.Integer({ minimum: 1, maximum: 1_000_000_000 }));

export const create = write({
  name: "connection.create",
  summary: "Store an API's address and secret, so that a mount can call it without seeing the secret.",
  routes: ["POST /v0/teams/:team/connections", "POST /v0/connections"],
  access: "account",
  input: Fields({
    ...InTeam,
    name: Matching(/^[A-Za-z0-9][\w.-]{0,63}$/, "1 to 64 letters, digits, dots, hyphens or underscores"),
    baseUrl: Line(2048),
    authType: AuthType,
    secret: Secret("The key. For basic auth, `user:password`."),
    authHeaderName: Type.Optional(Line(128)),
    allowedPaths: Type.Optional(Type.Array(Line(512), { maxItems: 100 })),
    defaultHeaders: Pairs,
    defaultQuery: Pairs,
    rateLimitPerMin: Limit,
    dailyQuota: Limit,
  }),
  output: ConnectionView,
  on: { team: teamSubject },
  guards: [ownsTeam],
  async prepare(input, { egress, secrets }) {
    const { baseUrl, authType, authHeaderName = null, defaultHeaders = {}, defaultQuery = {} } = input;
    const allowedPaths = input.allowedPaths?.length ? input.allowedPaths : null;
    const upstream = { baseUrl, authType, authHeaderName, allowedPaths, defaultHeaders, defaultQuery };
    if (isUuid(input.name)) throw invalid("name", "must not look like an id");
    assertUpstream(upstream);
    assertSecret(input.secret, upstream);
    // This only tells the caller early. What counts is the check on each call.
    const { hostname, port, protocol } = new URL(baseUrl);
    const pinned = await egress.pin(hostname, Number(port || (protocol === "https:" ? 443 : 80)));
    if (pinned.outcome === "not_sent" && pinned.reason === "blocked")
      throw refuse("EGRESS_BLOCKED", pinned.message);
    return { upstream, sealed: secrets.seal(input.secret) };
  },
  async decide({ input, prepared: { upstream, sealed } }, scope) {
    const { name, rateLimitPerMin = 60, dailyQuota = 1000 } = input;
    const holder = await holderNamed(input.team, scope);
    const held = await scope.world.find(Connection, holder);
    if (held.some((each) => each.name === name && !each.disabledAt))
      throw refuse("CONNECTION_NAME_TAKEN", `There is already a connection named ${name}.`);
    if (held.length >= MAX_CONNECTIONS)
      throw invalid(
        "name",
        `would be one more than the ${MAX_CONNECTIONS} connections that an owner may have`,
      );
    const connectionId = scope.mint.id();
    return {
      events: [
        ConnectionCreated.of({ connectionId, name, ...holder, rateLimitPerMin, dailyQuota, upstream }),
        SecretStored.of({ connectionId, sealed }),
      ],
      answer: showingConnection(connectionId, scope),
    };
  },
});
