import { publisher } from "../mount/scene.ts";

/** An account with a mount, and ways to ask it for work and to do that work. */
export async function desk(server, owner) {
  owner ??= await publisher(server);
  const { id: mount } = await owner.ok("agent.mount", { imprintSlug: "scout" });
  return {
    owner,
    mount,
    create: async (fields = {}, by = owner) =>
      (await by.ok("task.create", { mount, instructions: "Find leads.", ...fields })).id,
    /** Answers what names the claim, or nothing when the queue is empty. */
    async claim(fields = {}) {
      const { task, run_id } = await owner.ok("task.claim", { mount, ...fields });
      return task ? { task: task.id, run: run_id } : undefined;
    },
    statusOf: async (task) => (await owner.ok("task.show", { task })).status,
  };
}

export const ids = ({ tasks }) => tasks.map(({ id }) => id);
