import type { FastifyInstance } from "fastify";

/** Tells `startPeer` where this peer listens. It ends when the benchmark does. */
export async function listen(app: FastifyInstance): Promise<void> {
  process.on("disconnect", () => process.exit());
  process.send?.(await app.listen({ host: "127.0.0.1", port: 0 }));
}
