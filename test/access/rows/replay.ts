import { signedIn } from "../outcomes.ts";
import { published } from "../scenes.ts";

const aRun = async ({ owner }) => ({ run: (await owner.ok("run.start")).run_id });

async function aRunOfOneWrite(scene) {
  const { id } = await published(scene);
  return { run: (await scene.owner.call("artifact.update", { artifact: id, content: scene.mark })).run_id };
}

const ownersOnly = signedIn("RUN_NOT_FOUND", { owner: "ok" });

const eitherKind = [
  { when: "of a run that was opened", given: aRun, expect: ownersOnly },
  { when: "of a single write", given: aRunOfOneWrite, expect: ownersOnly },
];

export const rows = {
  "run.list": {
    async given({ owner }) {
      const { run_id: parent } = await owner.ok("run.start");
      await owner.ok("run.start", {}, { run: parent });
      return { parent };
    },
    outcome: ({ data }) => (data.runs.length > 0 ? "shown" : "omitted"),
    expect: signedIn("omitted", { owner: "shown" }),
  },
  "run.show": eitherKind,
  "run.cancel": { given: aRun, expect: ownersOnly },
  replay: eitherKind,
};
