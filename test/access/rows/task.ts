import { text } from "../../session/coach.ts";
import { everyone, listed, signedIn } from "../outcomes.ts";
import { published } from "../scenes.ts";

const display = { displayName: "Clerk", tagline: "Does tasks" };

let crewMount;

/** One mount of the team's serves every scene, since each has a task of its own. */
export function aMount({ owner, team }) {
  crewMount ??= (async () => {
    await text(owner, "clerk-soul", "Work.", { teams: [team], visibility: "private" });
    const manifest = {
      slug: "clerk",
      display,
      brain: { artifacts: [{ alias: "clerk-soul", role: "soul" }] },
    };
    await owner.ok("agent.publish", { manifest, teamSlug: team });
    return (await owner.ok("agent.mount", { imprintSlug: "clerk", teamSlug: team })).id;
  })();
  return crewMount;
}

async function aTask(scene, fields = {}) {
  const mount = await aMount(scene);
  return { task: (await scene.owner.ok("task.create", { mount, instructions: scene.mark, ...fields })).id };
}

async function aClaim(scene) {
  const { task } = await aTask(scene);
  return { task, run: (await scene.owner.ok("task.claim", { task })).run_id };
}

async function aCancelledTask(scene) {
  const named = await aTask(scene);
  await scene.owner.ok("task.cancel", named);
  return named;
}

async function aFile(scene) {
  const { id: artifact } = await published(scene, { teams: undefined });
  return { ...(await aTask(scene, { inputs: [artifact] })), artifact };
}

const members = signedIn("NOT_FOUND", { owner: "ok", member: "ok" });

const row = (given, rest = {}, expect = members) => ({
  given: async (scene) => ({ ...(await given(scene)), ...rest }),
  expect,
});

const onMount = async (scene) => ({ mount: await aMount(scene) });

const byWorker = (rest) => row(aClaim, rest, signedIn("NOT_FOUND", { owner: "ok", member: "NOT_CLAIMED" }));

export const rows = {
  "task.create": row(onMount, { instructions: "Sort the post." }),
  "task.list": {
    given: (scene) => aTask(scene).then(() => ({})),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown", member: "shown" }),
  },
  "task.show": row(aTask),
  "task.watch": row(aTask),
  "task.queue": row(onMount),
  "task.result": row(aClaim),
  "task.runs": row(aTask),
  "task.run": row(aClaim),
  "task.evidence": row(aClaim),
  "task.email": row(aClaim, { email: crypto.randomUUID() }, signedIn("NOT_FOUND")),
  "task.file": row(aFile),
  "task.read-artifact": row(aFile),
  "task.cat": row(aFile),
  "task.outcome": row(
    aClaim,
    { verdict: "accepted" },
    everyone("OPERATOR_REQUIRED", { readOnlyKey: "OPERATOR_REQUIRED" }),
  ),
  usage: {
    given: (scene) => aTask(scene).then(() => onMount(scene)),
    outcome: ({ data }) => (data.total.tasks > 0 ? "shown" : "omitted"),
    expect: signedIn("omitted", { owner: "shown", member: "shown" }),
  },
  "task.load": byWorker({}),
  "task.refine": row(aTask, { instructions: "Sooner." }),
  "task.input": row(aTask, { text: "Sooner." }),
  "task.pause": row(aTask),
  "task.resume": row(aTask),
  "task.cancel": row(aTask),
  "task.retry": row(aCancelledTask),
  "task.reopen": row(aCancelledTask),
  "task.claim": [
    { when: "by its mount", ...row(onMount) },
    { when: "by its id", ...row(aTask) },
  ],
  "task.heartbeat": byWorker({}),
  "task.ask": byWorker({ question: "Which?" }),
  "task.complete": byWorker({ result: "Sorted." }),
  "task.fail": byWorker({ reason: "No post." }),
};
