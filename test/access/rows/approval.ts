import { mountWithSlot } from "../../connection/upstream.ts";
import { everyone, listed, signedIn } from "../outcomes.ts";
import { aThread } from "../scenes.ts";
import { upstream } from "./connection.ts";

/** A mount of the team's, named by the mark, with a connection in its slot. */
async function teamMount({ owner, team, name, mark }) {
  const connection = { team, name, baseUrl: upstream.url, authType: "bearer", secret: "t0ps3cret" };
  await owner.ok("connection.create", connection);
  return mountWithSlot(owner, name, { teamSlug: team, name: mark, connectionBindings: { api: name } });
}

const aMount =
  (rest = {}) =>
  async (scene) => ({ mount: await teamMount(scene), ...rest });

const CALL = { bind: "api", args: { method: "GET", path: "/" } };

const aProposal =
  (rest = {}) =>
  async (scene) => ({ proposal: (await scene.owner.ok("propose", await aMount(CALL)(scene))).id, ...rest });

const unnamed = (given) => (scene) => given(scene).then(() => ({}));

const members = signedIn("NOT_FOUND", { owner: "ok", member: "ok" });
const proposer = signedIn("NOT_FOUND", { owner: "ok" });
const operatorsOnly = everyone("OPERATOR_REQUIRED", { readOnlyKey: "OPERATOR_REQUIRED" });
const proposals = {
  given: unnamed(aProposal()),
  outcome: listed,
  expect: signedIn("omitted", { owner: "shown" }),
};

/** A breaker would stop the cast, so these scenes open none. `test/approval` shows who sees one. */
const breakers = { expect: signedIn("ok") };

export const rows = {
  "policy.show": { given: aMount(), expect: members },
  // It asks for the default terms, since any others would be inherited by the mounts of later scenes.
  "policy.set": { given: aMount({ mode: "apply" }), expect: members },
  rebaseline: { given: aMount({ reason: "Read" }), expect: members },
  status: {
    given: unnamed(aMount()),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown", member: "shown" }),
  },
  propose: { given: aMount(CALL), expect: members },
  candidates: proposals,
  "approval.list": proposals,
  "approval.show": { given: aProposal(), expect: proposer },
  "approval.wait": { given: aProposal(), expect: proposer },
  "clear-proposal": { given: aProposal({ reason: "No" }), expect: proposer },
  "approval.decide": {
    given: aProposal({ decision: "approve", expected_revision: 1 }),
    expect: operatorsOnly,
  },
  breakers,
  "open-breaker": { given: aThread({ reason: "Stop" }), expect: operatorsOnly },
  "clear-breaker": { given: aThread({ reason: "Go on" }), expect: operatorsOnly },
};
