import assert from "node:assert/strict";
import { mountWithSlot, startUpstream } from "../../test/connection/upstream.ts";
import { newAccount } from "../../test/support/api.ts";
import { compare } from "../support/compare.ts";
import { Connection } from "../support/connection.ts";
import { post } from "../support/fill.ts";
import { load } from "../support/load.ts";
import { prose } from "../support/prose.ts";
import type { Section } from "../support/section.ts";
import { startRiplog, stopServers } from "../support/servers.ts";

const UNLIMITED = 1_000_000_000;

export const section: Section = {
  summary: "what a connection adds to an upstream's own time",
  async run({ quick, stores, report }) {
    const upstream = await startUpstream();
    const bounds = { connections: 1, seconds: quick ? 1.5 : 5 };
    for (const store of stores) {
      const server = await startRiplog(store, { RIPLOG_EGRESS_ALLOW: upstream.host });
      const [owner, reader] = [await newAccount(() => server.url), await newAccount(() => server.url)];
      const limits = { rateLimitPerMin: UNLIMITED, dailyQuota: UNLIMITED };
      await owner.ok("connection.create", {
        name: "api",
        baseUrl: upstream.url,
        authType: "bearer",
        secret: crypto.randomUUID(),
        ...limits,
      });
      const mount = await mountWithSlot(owner, "caller", { connectionBindings: { api: "api" } });
      const thread = await owner.ok("thread.create", { collaborators: [reader.id] });
      const posting = (path: string, input: () => object) => () =>
        load(server, bounds, (send) => send(post(path, owner.apiKey, input())));

      const { own, write, call } = await compare(3, {
        // A call opens a connection of its own, so the upstream's time includes accepting one.
        own: () =>
          load(upstream, bounds, async () => {
            const line = new Connection(Number(new URL(upstream.url).port));
            await line.send({ method: "GET", path: "/", headers: {} });
            line.close();
          }),
        write: posting(`/v0/threads/${thread.id}/messages`, () => ({ body: prose() })),
        call: posting(`/v0/mounts/${mount}/connection-call`, () => ({
          connection: "api",
          method: "GET",
          path: "/",
        })),
      });
      assert.equal(own.failed + write.failed + call.failed, 0, "A request failed.");
      report.table(
        [store, "p50 ms"],
        [
          ["the upstream alone", own.p50],
          ["a plain write", write.p50],
          ["a connection call", call.p50],
        ],
      );
      report.ratio(`${store}, time added, in plain writes`, (call.p50 - own.p50) / write.p50, { atMost: 2 });
      await stopServers();
    }
  },
};
