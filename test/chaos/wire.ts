import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A TCP proxy to a port on this machine, whose connections can be cut or stalled. */
export async function wireTo(port) {
  const sockets = new Set();
  let stalled = false;
  const listener = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port, noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("data", (bytes) => to.write(bytes)).on("error", () => {});
      from.on("close", () => {
        sockets.delete(from);
        to.destroySoon();
      });
      if (stalled) from.pause();
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    port: listener.address().port,
    cut,
    stall(on) {
      stalled = on;
      for (const socket of sockets) on ? socket.pause() : socket.resume();
    },
    close() {
      listener.close();
      cut();
    },
  };
}
