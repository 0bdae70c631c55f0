import { editors, signedIn } from "../outcomes.ts";
import { published } from "../scenes.ts";

const aSubject = async (scene) => ({ subject: `artifact:${(await published(scene)).id}` });

const aRun = async ({ owner }) => ({ run: (await owner.ok("run.start")).run_id });

const anyAttempt = ({ data }) => (data.attempts.length > 0 ? "shown" : "omitted");

export const rows = {
  audit: {
    given: aRun,
    outcome: anyAttempt,
    expect: signedIn("omitted", { owner: "shown" }),
  },
  explain: { given: aSubject, expect: editors },
  "run.start": { expect: signedIn("ok") },
  "run.end": {
    given: aRun,
    expect: signedIn("RUN_NOT_FOUND", { owner: "ok" }),
  },
};
