import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { caller } from "../support/api.ts";

/** An API on loopback. It notes each request, and answers as `respond` does. */
export async function startUpstream() {
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    upstream.seen.push({ method, url, headers, body: await text(request) });
    upstream.respond(response);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const upstream = {
    host,
    url: `http://${host}`,
    seen: [] as object[],
    respond: (response: ServerResponse) => response.end("{}"),
    server,
  };
  return upstream;
}

/** The mount of a new agent that has the connection slot `api`. */
export async function mountWithSlot(owner: ReturnType<typeof caller>, slug: string, mounting = {}) {
  await owner.ok("artifact.publish", { type: "markdown", title: slug, content: "Call.", alias: slug });
  const manifest = {
    slug,
    kind: "skill" as const,
    display: { displayName: slug, tagline: "Calls an API.", description: "Calls an API." },
    brain: { artifacts: [{ alias: slug, role: "soul" }] },
    connectionBindings: [{ name: "api", purpose: "Leads", required: true }],
  };
  await owner.ok("agent.publish", { manifest });
  return (await owner.ok("agent.mount", { imprintSlug: slug, ...mounting })).id;
}
