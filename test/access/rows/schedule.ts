import { listed, signedIn } from "../outcomes.ts";
import { aMount } from "./task.ts";

const members = signedIn("NOT_FOUND", { owner: "ok", member: "ok" });

const wanted = async (scene) => ({ mount: await aMount(scene), schedule: "daily", instructions: scene.mark });

const aSchedule = async (scene) => ({
  id: (await scene.owner.ok("schedule.create", await wanted(scene))).id,
});

const needsConfirming = {
  given: aSchedule,
  expect: signedIn("NOT_FOUND", { owner: "SCHEDULE_UNCONFIRMED", member: "SCHEDULE_UNCONFIRMED" }),
};

export const rows = {
  "schedule.create": { given: wanted, expect: members },
  "schedule.list": {
    given: (scene) => aSchedule(scene).then(() => ({})),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown", member: "shown" }),
  },
  "schedule.show": { given: aSchedule, expect: members },
  "schedule.refine": { given: aSchedule, expect: members },
  "schedule.pause": needsConfirming,
  "schedule.resume": needsConfirming,
  "schedule.cancel": { given: aSchedule, expect: members },
};
