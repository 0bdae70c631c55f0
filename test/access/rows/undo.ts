import { signedIn } from "../outcomes.ts";
import { published } from "../scenes.ts";

async function anUpdate(scene) {
  const { id } = await published(scene);
  return { run: (await scene.owner.call("artifact.update", { artifact: id, content: scene.mark })).run_id };
}

const ownersOnly = signedIn("RUN_NOT_FOUND", { owner: "ok" });

export const rows = {
  undo: { given: async (scene) => ({ ...(await anUpdate(scene)), reason: "Wrong" }), expect: ownersOnly },
  "undo.preview": { given: anUpdate, expect: ownersOnly },
};
