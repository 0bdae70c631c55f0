import assert from "node:assert/strict";
import dns from "node:dns/promises";
import { syncBuiltinESMExports } from "node:module";
import { before, describe, it, mock } from "node:test";
import { wireForm } from "../../domain/wire-form.ts";
import { assemble } from "../access/cast.ts";
import { upstream } from "../access/rows/connection.ts";
import { reachable, rowsOf } from "../access/table.ts";
import { AMONG_STRANGERS } from "../support/link.ts";
import { newOperator } from "../support/operators.ts";
import { useServer } from "../support/server.ts";
import { inputsNear } from "./generate.ts";

const SEED = Number(process.env.RIPLOG_TEST_SEED ?? 1);
const PER_FIELD = Number(process.env.RIPLOG_TEST_INPUTS ?? 4);

/** These come last: enough of their inputs succeed to fill a mount with proposals, or to rename the owner. */
const SPOIL_THE_SCENE = ["schedule.refine", "schedule.create", "auth.update"];

// Whatever address is generated, the server can reach only the upstream that this suite starts.
const { lookup } = dns;
mock.method(dns, "lookup", (host, options) =>
  host === "127.0.0.1" ? lookup(host, options) : Promise.reject({ code: "ENOTFOUND" }),
);
syncBuiltinESMExports();

/** The request for an input, unless it cannot be spelled as one. A wait is cut short. */
function requestOf({ routes }, input) {
  try {
    return wireForm(routes, input.wait > 0 ? { ...input, wait: 0 } : input);
  } catch {
    return undefined;
  }
}

describe("input that is valid or nearly so meets no fault", () => {
  // The access table runs every operation on Postgres, and this runs them on the other store.
  const server = useServer({
    store: process.env.RIPLOG_TEST_STORE ?? "embedded",
    env: { ...AMONG_STRANGERS, RIPLOG_EGRESS_ALLOW: upstream.host },
  });
  let cast;
  let admin;
  before(async () => {
    cast = await assemble(server);
    admin = await newOperator(server, { admin: true });
  });

  async function keyFor({ access }, { endsKey }) {
    if (access === "store") return server.admin.apiKey;
    if (access === "operator" || access === "admin") return admin.apiKey;
    return (endsKey ? await cast.withSpareKey("owner") : cast.as("owner", {})).apiKey;
  }

  /** A stream may never end, so only the body of a fault is read. */
  async function faultIn({ method, path, body }, apiKey) {
    const headers = {
      authorization: `Bearer ${apiKey}`,
      ...(body && { "content-type": "application/json" }),
    };
    const response = await fetch(server.url + path, { method, headers, body });
    if (response.headers.get("content-type")?.startsWith("text/event-stream")) return response.body.cancel();
    const answer = await response.text();
    return [500, 503].includes(response.status) && `${method} ${path} ${body}`.slice(0, 600) + answer;
  }

  const turnOf = ([, { name }]) => SPOIL_THE_SCENE.indexOf(name);
  for (const [index, operation] of [...reachable.entries()].sort(
    (one, other) => turnOf(one) - turnOf(other),
  )) {
    it(operation.name, async () => {
      const [row] = rowsOf(operation);
      const { input } = await cast.stage(row.given);
      const apiKey = await keyFor(operation, row);
      const faults = [];
      for (const near of inputsNear(input, operation.input, SEED * 1e6 + index * 100, PER_FIELD)) {
        const request = requestOf(operation, near);
        faults.push(request && (await faultIn(request, apiKey)));
      }
      assert.deepEqual(faults.filter(Boolean), []);
    });
  }
});
