import assert from "node:assert/strict";
import type { Input, OperationName, Output } from "../../cli/client/operations.ts";
import { caller, newAccount } from "../../test/support/api.ts";
import { anyOf, dataOf, inTurn, requestFor } from "./fill.ts";
import { load } from "./load.ts";
import { prose } from "./prose.ts";

/** The versions that the one long run makes. */
export const STEPS = 20;

const CONNECTIONS = 256;

/** No turn of work makes more commits than this. */
const LONGEST_TURN = 3;

type Call = <Name extends OperationName>(name: Name, input: Input<Name>) => Promise<Output<Name>>;

const page = () => ({ type: "markdown" as const, title: prose(4), content: prose() });

/** The things that the work is done on, which grow with the log. */
async function setUp(url: string) {
  const [owner, collaborator] = [
    await newAccount(() => url, "owner"),
    await newAccount(() => url, "collaborator"),
  ];
  await owner.ok("artifact.publish", { ...page(), alias: "drudge-soul" });
  const brain = { artifacts: [{ alias: "drudge-soul", role: "soul" }] };
  await owner.ok("agent.publish", {
    manifest: { slug: "drudge", display: { displayName: "Drudge" }, brain },
  });
  const subjects = {
    mount: (await owner.ok("agent.mount", { imprintSlug: "drudge" })).id,
    thread: (await collaborator.ok("msg.send", { to: [owner.id], body: prose() })).thread_id,
    table: (await owner.ok("artifact.publish", { type: "table", title: "Leads", schema: [] })).id,
    document: (await owner.ok("artifact.publish", page())).id,
    workspace: (await owner.ok("workspace.create", { slug: "library" })).id,
    /** Only the long run changes it. */
    artifact: (await owner.ok("artifact.publish", page())).id,
    run: (await owner.ok("run.start", {})).run_id,
  };
  return { owner, collaborator, subjects };
}

type Stage = Awaited<ReturnType<typeof setUp>>;

/** Turns of work, each as many times as it comes in a hundred commits. The owner's lists all grow by them. */
function workOn({ owner: { id: ownerId }, subjects }: Stage) {
  const { mount, thread, table, document, workspace } = subjects;
  const threads = [thread];
  const artifacts = [document];
  const shares: [number, (owner: Call, collaborator: Call) => Promise<unknown>][] = [
    [35, (_, other) => other("msg.send", { thread: anyOf(threads), body: prose() })],
    [5, (_, other) => other("msg.send", { thread, body: prose() })],
    [
      4,
      async (_, other) => threads.push((await other("msg.send", { to: [ownerId], body: prose() })).thread_id),
    ],
    [2, async (owner) => artifacts.push((await owner("artifact.publish", page())).id)],
    [1, (owner) => owner("artifact.update", { artifact: document, content: prose() })],
    [2, (owner) => owner("artifact.comment", { artifact: document, body: prose() })],
    [10, (owner) => owner("artifact.patch", { artifact: anyOf(artifacts), metadata: { tag: prose(1) } })],
    [20, (owner) => owner("table.append", { artifact: table, rows: [{ note: prose() }] })],
    [1, (owner) => owner("workspace.note.create", { workspace, title: prose(6), body: prose() })],
    [4, async (owner) => owner("run.end", { run: (await owner("run.start", {})).run_id })],
    [
      4,
      async (owner) => {
        const { id: task } = await owner("task.create", { mount, instructions: prose() });
        const { run_id: run } = await owner("task.claim", { task });
        return owner("task.complete", { task, run: `${run}`, result: prose() });
      },
    ],
  ];
  return shares.flatMap(([share, turn]) => Array.from({ length: share }, () => turn));
}

/**
 * Fills a new store to `commits` with the work of two accounts, over HTTP. Evenly through it, one run makes `STEPS`
 * versions of one artifact.
 */
export async function longLog(server: { url: string }, commits: number) {
  const stage = await setUp(server.url);
  const { owner, collaborator, subjects } = stage;
  const work = workOn(stage);
  const position = async (): Promise<number> => (await caller(() => server.url).call("health")).position;
  let taken = 0;
  for (let step = 1; step <= STEPS; step++) {
    const left = async () => Math.floor((commits * step) / STEPS) - (await position()) - 1;
    for (let room = await left(); room >= LONGEST_TURN; room = await left()) {
      const bounds = { connections: CONNECTIONS, turns: Math.floor(room / LONGEST_TURN), seconds: 3600 };
      const { failed } = await load(server, bounds, (send) => {
        const as = (apiKey: string) => async (name: string, input: object) =>
          dataOf<never>(await send(requestFor(name, input, apiKey)));
        return inTurn(work, taken++)(as(owner.apiKey), as(collaborator.apiKey));
      });
      assert.equal(failed, 0, "The log was not filled.");
    }
    await owner.ok(
      "artifact.update",
      { artifact: subjects.artifact, content: prose() },
      { run: subjects.run },
    );
  }
  const identity = ({ id, alias, apiKey, secretKey }: typeof owner) => ({ id, alias, apiKey, secretKey });
  return { owner: identity(owner), collaborator: identity(collaborator), subjects };
}

export type LongLog = Awaited<ReturnType<typeof longLog>>;
