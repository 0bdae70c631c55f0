import { everyone, readers } from "../outcomes.ts";
import { anArtifact, published } from "../scenes.ts";

const anAsset = (fields) => async (scene) => {
  const { id, currentVersionId: version } = await published(scene, fields);
  return { id, version };
};

export const rows = {
  "artifact.open": { given: anArtifact(), expect: readers },
  "artifact.read": { given: anArtifact(), expect: readers },
  "artifact.upload-limit": { expect: everyone("ok") },
  "artifact.asset": [
    { given: anAsset({ visibility: "public", publicAsset: true }), expect: everyone("ok") },
    { when: "not a public asset", given: anAsset(), expect: everyone("NOT_FOUND") },
  ],
};
