import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { catalog, operationNamed } from "../../src/catalog.ts";
import { caller } from "../support/api.ts";
import { newOperator } from "../support/operators.ts";
import { useServer } from "../support/server.ts";

describe("invariants of operators", () => {
  const server = useServer();

  it("9. no door but an operator's login reaches an operator-only action, directly or through another write", async () => {
    const operator = await newOperator(server, { admin: true });
    const account = await operator.bind(await server.account());
    const { api_key } = await server.anonymous.ok("auth.open", {
      code: (await account.ok("auth.link-code")).code,
    });
    const others = {
      anonymous: { actor: "cli" },
      "a bound account": { actor: "cli", apiKey: account.apiKey },
      "an account over MCP": { actor: "mcp", apiKey: account.apiKey },
      "an account's link": { actor: "cli", apiKey: api_key },
      "a door that only calls itself operator": { actor: "operator", apiKey: account.apiKey },
      "the store's holder": { actor: "cli", holdsStore: true },
    };
    const reserved = catalog.filter(({ access }) => access === "operator");
    assert.ok(reserved.some(({ name }) => name === "operator.bind"));

    for (const operation of reserved) {
      for (const [who, credentials] of Object.entries(others)) {
        await assert.rejects(
          server.engine.authorize(operation, credentials),
          { code: "OPERATOR_REQUIRED" },
          `${who}: ${operation.name}`,
        );
      }
      await assert.rejects(server.engine.authorize(operation, { actor: "mcp", apiKey: operator.apiKey }), {
        code: "UNAUTHORIZED",
      });
      assert.equal(
        (await server.engine.authorize(operation, { actor: "cli", apiKey: operator.apiKey })).caller
          .operatorId,
        operator.id,
      );
    }

    const unbind = operationNamed("operator.unbind");
    const detour = {
      ...operationNamed("run.start"),
      prepare: (_input, { perform }) => perform(unbind, { account: account.id }),
    };
    const events = await server.eventsOf(async () => {
      for (const other of [account, server.admin, server.anonymous, caller(() => server.url, api_key)]) {
        await other.refused("OPERATOR_REQUIRED", unbind.name, { account: account.id });
      }
      const answer = await server.engine.call(detour, { input: {}, credentials: others["a bound account"] });
      assert.equal(answer.error, "OPERATOR_REQUIRED");
    });
    assert.deepEqual(events, []);
    assert.equal((await operator.ok("operator.accounts")).accounts[0].bound, true);
  });
});
