import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A webhook's receiver, which the running `servers` may reach. While `status` is 0, it holds its answers. */
export async function receiver(status, ...servers) {
  const hook = { status, received: [], held: [], url: "" };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    hook.received.push({ path: request.url, headers: request.headers, body, ...JSON.parse(body) });
    if (hook.status) response.writeHead(hook.status).end();
    else hook.held.push(response);
  });
  await new Promise((listening) => server.unref().listen(0, "127.0.0.1", listening));
  const host = `127.0.0.1:${server.address().port}`;
  hook.url = `http://${host}/hook`;
  for (const { engine, env } of servers) {
    engine.settings.egressAllow.push(host);
    env.RIPLOG_EGRESS_ALLOW = engine.settings.egressAllow.join();
  }
  return hook;
}
