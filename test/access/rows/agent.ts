import { readFileSync } from "node:fs";
import { ROOT } from "../../support/scratch.ts";
import { listed, signedIn } from "../outcomes.ts";
import { published } from "../scenes.ts";

const example = JSON.parse(readFileSync(`${ROOT}/examples/office-hours/manifest.json`, "utf8"));

async function aManifest(scene) {
  const { name } = scene;
  await published(scene, { type: "markdown", alias: name, teams: undefined });
  return { manifest: { ...example, slug: name, brain: { artifacts: [{ alias: name, role: "soul" }] } } };
}

async function anAgent(scene) {
  await scene.owner.ok("agent.publish", await aManifest(scene));
  return `~owner/${scene.name}`;
}

const mounted = async (scene) =>
  scene.owner.ok("agent.mount", { imprintSlug: await anAgent(scene), name: scene.mark });

const ownerOr = (code) => signedIn(code, { owner: "ok" });

export const rows = {
  "agent.publish": { given: aManifest, expect: ownerOr("BRAIN_ARTIFACT_NOT_FOUND") },
  "agent.mount": {
    given: async (scene) => ({ imprintSlug: await anAgent(scene) }),
    expect: ownerOr("IMPRINT_NOT_LOADABLE"),
  },
  "agent.show-mount": {
    given: async (scene) => ({ mount: (await mounted(scene)).id }),
    expect: ownerOr("NOT_FOUND"),
  },
  "agent.mounts": {
    given: (scene) => mounted(scene).then(() => ({})),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown" }),
  },
};
