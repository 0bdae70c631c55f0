import { after } from "node:test";
import { useServer } from "../support/server.ts";
import { clerk, publishClerk } from "./agent.ts";

/** A server that may reach the `allowed` stand-ins, and ways to sit with the clerk on it. */
export function useClerks(allowed, others = []) {
  const server = useServer({ env: { RIPLOG_EGRESS_ALLOW: allowed.map(({ host }) => host).join() } });
  after(() => [...allowed, ...others].map((each) => each.close()));
  const agent = "clerk";

  async function author(credentials = {}, manifest = clerk()) {
    const owner = await server.account();
    await publishClerk(owner, manifest);
    for (const [kind, fields] of Object.entries(credentials)) await owner.ok("cred.set", { kind, fields });
    return owner;
  }

  async function sitting(owner, capabilities = []) {
    const loaded = await owner.ok("agent.load", { agent, capabilities });
    const token = loaded.sessionToken;
    return {
      owner,
      loaded,
      token,
      execute: (bind, args, options) => owner.call("agent.tool-execute", { token, bind, args }, options),
      submit: (bind, payload, rest) => owner.call("agent.tool-submit", { token, bind, payload, ...rest }),
      async rows(table) {
        const { data } = await owner.http(
          "GET",
          `/v0/operator/mounts/${loaded.mount.id}/tables/${table}/rows`,
        );
        return data.map((row) => row.data);
      },
    };
  }

  const session = async (credentials, capabilities) => sitting(await author(credentials), capabilities);
  return { server, agent, author, sitting, session };
}

export const implOf = ({ toolBindings }, bind) =>
  toolBindings.find((each) => each.bind === bind)?.resolvedImpl;
