import { listed, signedIn } from "../outcomes.ts";

async function stored({ owner, mark }) {
  await owner.ok("cred.set", { kind: mark, fields: { token: "t0ps3cret" } });
  return mark;
}

export const rows = {
  "cred.set": {
    given: ({ name }) => ({ kind: name, fields: { token: "t0ps3cret" } }),
    expect: signedIn("ok"),
  },
  "cred.get": {
    given: async (scene) => ({ kind: await stored({ ...scene, mark: scene.name }) }),
    expect: signedIn("CREDENTIAL_NOT_FOUND", { owner: "ok" }),
  },
  "cred.list": {
    given: (scene) => stored(scene).then(() => ({})),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown" }),
  },
  "cred.unset": {
    given: async (scene) => ({ kind: await stored(scene) }),
    outcome: ({ data }) => (data.removed ? "ok" : "omitted"),
    expect: signedIn("omitted", { owner: "ok" }),
  },
};
