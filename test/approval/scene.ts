import { mountWithSlot, startUpstream } from "../connection/upstream.ts";

export const upstream = await startUpstream();

export const DAY_MS = 86_400_000;

let scenes = 0;

/** A new account of the operator's, with a mount that can call the upstream. */
export async function scene(server, operator, { baseUrl = upstream.url } = {}) {
  const owner = await operator.bind(await server.account());
  const slug = `caller-${++scenes}`;
  await owner.ok("connection.create", { name: "api", baseUrl, authType: "bearer", secret: "t0ps3cret" });
  const lending = { connectionBindings: { api: "api" } };
  const mount = await mountWithSlot(owner, slug, lending);
  const call = { mount, connection: "api", method: "POST", path: "/leads", body: { name: "Ada" } };
  upstream.seen = [];
  return {
    owner,
    slug,
    mount,
    call,
    mountAgain: async (name, imprintSlug = slug) =>
      (await owner.ok("agent.mount", { imprintSlug, name, ...lending })).id,
    /** The id of a new proposal of the call. */
    async propose(args = {}, options = {}) {
      const { method, path, body } = call;
      return (
        await owner.ok("propose", { mount, bind: "api", args: { method, path, body, ...args } }, options)
      ).id;
    },
    blockersOf: async (subject, action) =>
      (await owner.ok("explain", { subject, action })).checks.filter(({ ok }) => !ok).map(({ code }) => code),
  };
}

export const approval = (proposal, rest = {}) => ({
  proposal,
  decision: "approve",
  expected_revision: 1,
  ...rest,
});
