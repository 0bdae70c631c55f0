import Type from "typebox";
import { Count, Fields, Uuid } from "../../domain/schema.ts";
import { Queue } from "../../domain/task/queue.ts";
import { MountReference } from "../mount/subject.ts";
import { read } from "../operation.ts";
import { resolve } from "../subject.ts";
import { TimedOut, Wait, waitFor } from "../waiting.ts";
import { askedMountSubject } from "./subject.ts";

export const queueTopics = (mountId: string) => [`queue:${mountId}`, `mount:${mountId}`];

export const queue = read({
  name: "task.queue",
  summary: "Count the tasks that are ready for a mount's workers, or wait until there is one.",
  routes: ["GET /v0/mounts/:mount/queue"],
  access: "account",
  input: Fields({ mount: MountReference, wait: Wait }),
  output: Type.Object({ mount_id: Uuid, ready: Count, timed_out: TimedOut }),
  async handle({ mount: reference, wait }, scope) {
    const { id } = (await resolve(askedMountSubject, reference, scope)).mount;
    const { result, timedOut } = await waitFor(scope, {
      seconds: wait ?? 0,
      topics: queueTopics(id),
      async look(now) {
        await resolve(askedMountSubject, id, now);
        return (await now.world.get(Queue, id))?.waiting ?? 0;
      },
      ready: (count) => count > 0,
    });
    return { mount_id: id, ready: result, timed_out: wait === undefined ? undefined : timedOut };
  },
});
