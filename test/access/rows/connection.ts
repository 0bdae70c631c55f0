import { mountWithSlot, startUpstream } from "../../connection/upstream.ts";
import { listed, ownerAlone, signedIn } from "../outcomes.ts";

export const upstream = await startUpstream();

const draft = ({ team, mark }) => ({
  team,
  name: mark,
  baseUrl: upstream.url,
  authType: "bearer",
  secret: "t0ps3cret",
});

const aConnection =
  (rest = {}) =>
  async (scene) => ({ connection: (await scene.owner.ok("connection.create", draft(scene))).id, ...rest });

const aMount = (rest) => async (scene) => {
  await aConnection()(scene);
  const mount = await mountWithSlot(scene.owner, scene.name, {
    teamSlug: scene.team,
    connectionBindings: { api: scene.mark },
  });
  return { mount, ...rest(scene.mark) };
};

const members = signedIn("NOT_FOUND", { owner: "ok", member: "ok" });

export const rows = {
  "connection.create": {
    given: draft,
    expect: signedIn("TEAM_NOT_FOUND", { owner: "ok", member: "FORBIDDEN" }),
  },
  "connection.list": {
    given: (scene) => aConnection()(scene).then(() => ({ team: scene.team })),
    outcome: listed,
    expect: signedIn("TEAM_NOT_FOUND", { owner: "shown", member: "shown" }),
  },
  "connection.get": { given: aConnection(), expect: members },
  "connection.rotate-secret": { given: aConnection({ secret: "n3wsecret" }), expect: ownerAlone },
  "connection.disable": { given: aConnection(), expect: ownerAlone },
  "connection.rm": { given: aConnection(), expect: ownerAlone },
  "connection.call": {
    given: aMount(() => ({ connection: "api", method: "GET", path: "/" })),
    expect: members,
  },
  "agent.mount-grants": { given: aMount((name) => ({ grantedConnections: [name] })), expect: ownerAlone },
  "agent.mount-connection": {
    given: aMount((connection) => ({ slot: "api", connection })),
    expect: ownerAlone,
  },
  "agent.unbind-connection": { given: aMount(() => ({ slot: "api" })), expect: ownerAlone },
};
