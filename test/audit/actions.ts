import { admit } from "../access/cast.ts";
import { mountWithSlot } from "../connection/upstream.ts";
import { publisher } from "../session/coach.ts";

const document = async ({ owner }, n) => {
  const content = n % 3 === 0 ? { type: "table" } : { type: "markdown", content: "Text" };
  const visibility = n % 2 ? "private" : "link";
  return { id: (await owner.ok("artifact.publish", { title: "Subject", visibility, ...content })).id };
};

/** A team's mount of an agent whose sessions are rationed. */
async function rationed({ owner, team }, n, server) {
  const maker = await publisher(server, { session: { rateLimit: { perAgentPerHour: 1 + (n % 3) } } });
  await admit(owner, team, maker);
  const mount = await maker.ok("agent.mount", { imprintSlug: "coach", ...(n % 4 > 0 && { teamSlug: team }) });
  const agent = await maker.ok("agent.show", { agent: "coach" });
  return { maker, mount: mount.id, agent: agent.id };
}

/**
 * For each kind of subject: how to make one, and for some of its actions an input that is valid in itself. Actions
 * are taken at random by accounts with and without rights, so they are also what brings a subject into its states.
 * The first is the kind's usual action. A `maker` takes the place of the owner.
 */
export const KINDS = {
  artifact: {
    make: document,
    actions: {
      "artifact.update": ({ id }) => ({ artifact: id, content: "More" }),
      "artifact.patch": ({ id }) => ({ artifact: id, title: "Other" }),
      "artifact.archive": ({ id }) => ({ artifact: id }),
      "artifact.comment": ({ id }) => ({ artifact: id, body: "A remark" }),
      "artifact.team.add": ({ id }, { team }) => ({ artifact: id, teams: [team] }),
      "table.append": ({ id }) => ({ artifact: id, rows: [{ name: "a" }] }),
    },
    events: [
      async ({ id }, { owner }) => {
        const { data } = await owner.call("artifact.comment", { artifact: id, body: "Closing" });
        if (data) await owner.ok("thread.close", { thread: data.thread_id, state: "closed" });
      },
    ],
  },
  thread: {
    make: async ({ owner, member }) => ({
      id: (await owner.ok("msg.send", { to: [member.id], body: "Hello" })).thread_id,
    }),
    actions: {
      "msg.send": ({ id }) => ({ thread: id, body: "More" }),
      "thread.close": ({ id }) => ({ thread: id, state: "closed" }),
      "thread.add-collaborator": ({ id }, { stranger }) => ({ thread: id, agent_id: stranger.id }),
      "thread.delete": ({ id }) => ({ thread: id }),
    },
    events: [({ id }, { owner }) => owner.call("thread.close", { thread: id, state: "open" })],
  },
  mount: {
    make: (...given) => rationed(...given).then((made) => ({ ...made, id: made.mount })),
    actions: {
      "agent.load": ({ id }) => ({ mount: id }),
      "agent.mount-config": ({ id }) => ({ mount: id, imprintConfig: { tone: "dry" } }),
      "agent.unmount": ({ id }) => ({ mount: id }),
    },
    events: [({ maker, agent }) => maker.call("agent.delete", { agent, force: true })],
  },
  agent: {
    make: (...given) => rationed(...given).then((made) => ({ ...made, id: made.agent })),
    actions: {
      "agent.load": ({ id }) => ({ agent: id }),
      "agent.set-display": ({ id }) => ({ agent: id, tagline: "Coaches" }),
      "admin.agent.set-listing": ({ id }) => ({ agent: id, isPublished: false }),
    },
    events: [],
  },
  task: {
    async make(cast, n, server) {
      const { maker, mount } = await rationed(cast, n, server);
      const create = async (after) =>
        (await maker.ok("task.create", { mount, instructions: "Work", after })).id;
      const first = await create();
      return { maker, first, id: n % 3 === 0 ? await create([first]) : first };
    },
    actions: {
      "task.claim": ({ id }) => ({ task: id, lease: 3600 }),
      "task.pause": ({ id }) => ({ task: id }),
      "task.resume": ({ id }) => ({ task: id }),
      "task.cancel": ({ id }) => ({ task: id }),
      "task.retry": ({ id }) => ({ task: id }),
      "task.refine": ({ id }) => ({ task: id, instructions: "More" }),
    },
    events: [
      ({ maker, first }) => maker.call("task.complete", { task: first }),
      ({ maker, id }) => maker.call("task.ask", { task: id, question: "Which?" }),
    ],
  },
  connection: {
    async make({ owner, upstream }, n, server) {
      const name = `api-${server.position}`;
      const limits = { rateLimitPerMin: 1 + (n % 3), dailyQuota: 1 + (n % 4) };
      const { id } = await owner.ok("connection.create", {
        name,
        baseUrl: upstream.url,
        authType: "bearer",
        secret: "sesame-open",
        ...limits,
      });
      return { id, mount: await mountWithSlot(owner, name, { connectionBindings: { api: name } }) };
    },
    actions: {
      "connection.call": ({ id, mount }) => ({ mount, connection: id, method: "GET", path: "/" }),
      "connection.rotate-secret": ({ id }) => ({ connection: id, secret: "another-secret" }),
    },
    events: [({ id }, { owner }) => owner.call("connection.disable", { connection: id })],
  },
};
