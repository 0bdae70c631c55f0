import assert from "node:assert/strict";
import { operationNamed } from "../../src/catalog.ts";
import { serve } from "../../src/serve.ts";
import { newKeypair } from "../../test/support/api.ts";
import { inTurn } from "./fill.ts";
import { prose } from "./prose.ts";

const IN_FLIGHT = 1000;
const ARTIFACTS = 200;

/**
 * Fills a new store to `commits` with one account's real commands. They go to the engine in this process, since HTTP
 * would take most of the time, and most are of the cheapest kind that has an event: of twenty, two send a message, one
 * opens a run, and the rest archive or unarchive. Evenly among them, one run makes `steps` versions of one artifact.
 */
export async function longLog(env: NodeJS.ProcessEnv, commits: number, steps: number) {
  const server = await serve({ port: "0" }, env);
  let apiKey: string | undefined;
  async function call(name: string, input: object, run?: string) {
    const answer = await server.engine.call(operationNamed(name), {
      input,
      run,
      credentials: { actor: "cli", apiKey },
    });
    assert.ok("data" in answer, `${name} failed while the log was filled.`);
    return answer.data as Record<"id" | "api_key" | "agent_id" | "thread_id" | "run_id", string>;
  }
  try {
    const { agent_id: reader } = await call("account.create", { public_key: newKeypair().publicKey });
    apiKey = (await call("account.create", { public_key: newKeypair().publicKey })).api_key;
    const publish = () => call("artifact.publish", { type: "markdown", title: "Notes", content: prose() });
    const others = await Promise.all(Array.from({ length: ARTIFACTS }, publish));
    const { thread_id: thread } = await call("msg.send", { to: [reader], body: prose() });
    const { id: artifact } = await publish();
    const { run_id: run } = await call("run.start", {});

    const usual = (turn: number) => {
      if (turn % 10 === 1) return call("msg.send", { thread, body: prose() });
      if (turn % 20 === 2) return call("run.start", {});
      const action = Math.floor(turn / ARTIFACTS) % 2 ? "artifact.unarchive" : "artifact.archive";
      return call(action, { artifact: inTurn(others, turn).id });
    };
    const position = () => server.engine.store.present.head.position;
    let turn = 0;
    for (let step = 1; step <= steps; step++) {
      let left = Math.floor((commits * step) / steps) - position() - 1;
      const writer = async () => {
        while (left-- > 0) await usual(turn++);
      };
      await Promise.all(Array.from({ length: IN_FLIGHT }, writer));
      await call("artifact.update", { artifact, content: prose() }, run);
    }
    assert.equal(position(), commits, "The log is not of the wanted length.");
    return { apiKey, run, artifact };
  } finally {
    await server.close();
  }
}
