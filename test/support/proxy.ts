import { once } from "node:events";
import { createServer, request } from "node:http";
import { after, before } from "node:test";

/** Stands in front of `server`. While `losing` is above zero it passes requests on, and loses their answers. */
export function useLossyProxy(server) {
  const proxy = { url: undefined, losing: 0 };
  const listener = createServer((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const forwarded = request(server.url + url, { method, headers }, (answer) => {
      if (proxy.losing <= 0) return answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      proxy.losing -= 1;
      answer.resume();
      incoming.socket.destroy();
    });
    incoming.pipe(forwarded.on("error", () => incoming.socket.destroy()));
  });
  before(async () => {
    await once(listener.listen(0, "127.0.0.1"), "listening");
    proxy.url = `http://127.0.0.1:${listener.address().port}`;
  });
  after(() => listener.close().closeAllConnections());
  return proxy;
}
