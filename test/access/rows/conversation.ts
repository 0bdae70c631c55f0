import { signedIn } from "../outcomes.ts";
import { aMount } from "./task.ts";

const onMount = (rest) => ({
  given: async (scene) => ({ mount: await aMount(scene), ...rest }),
  expect: signedIn("NOT_FOUND", { owner: "ok", member: "ok" }),
});

const aTurn = async (scene) =>
  (await scene.owner.ok("agent.message", { mount: await aMount(scene), text: scene.mark })).id;

const askerAlone = signedIn("NOT_FOUND", { owner: "ok" });

export const rows = {
  "agent.message": onMount({ text: "Hello." }),
  "agent.message-result": { given: async (scene) => ({ message: await aTurn(scene) }), expect: askerAlone },
  "agent.instructions": onMount({}),
  "agent.set-instructions": onMount({ text: "Be brief." }),
  "agent.save-instructions": {
    async given(scene) {
      const task = await aTurn(scene);
      return { task, run: (await scene.owner.ok("task.claim", { task })).run_id, text: "Be brief." };
    },
    expect: askerAlone,
  },
};
