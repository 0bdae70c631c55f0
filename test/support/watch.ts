import { once } from "node:events";
import { get } from "node:http";
import { createInterface } from "node:readline";
import { eventually } from "./scratch.ts";

/** An open event stream, whose messages gather in `lines`. */
export async function watching(server, { apiKey }, query = "", headers = {}, path = "/v0/watch") {
  const request = get(`${server.url}${path}${query}`, {
    headers: { authorization: `Bearer ${apiKey}`, ...headers },
  });
  const [response] = await once(request, "response");
  const lines = [];
  createInterface(response)
    .on("line", (line) => line.startsWith("data: ") && lines.push(JSON.parse(line.slice(6))))
    .on("error", () => {});
  return {
    response,
    lines,
    /** The types of its events, once it has come as far as `position`. */
    async through(position) {
      await eventually(() => lines.at(-1)?.position >= position, `position ${position}`, 20_000);
      return lines.flatMap(({ events }) => events.map(({ type }) => type));
    },
    close: () => request.destroy(),
  };
}

export const waitersOn = (server, count) =>
  eventually(() => server.engine.waiters.count === count, `${count} waiters`, 20_000);
