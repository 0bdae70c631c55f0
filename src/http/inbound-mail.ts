import type { FastifyInstance, FastifyRequest } from "fastify";
import { addressees, hookAccount, noAddressee, receiveMail } from "../../commands/tool/inbound.ts";
import { success } from "../../domain/envelope.ts";
import { shaped } from "../../domain/problems.ts";
import { InboundMail } from "../../domain/tool/inbound.ts";
import type { World } from "../../readmodels/scope.ts";
import type { Operation } from "../catalog.ts";
import type { Engine } from "../engine/engine.ts";
import { send } from "./reply.ts";

/** Postmark takes mail of up to 35 MB, and base64 adds a third. */
const MAX_BODY_BYTES = 50 * 1024 * 1024;

/** The hook that Postmark posts mail to. It signs nothing, so the credentials are in the hook's URL. */
export const inboundMailRoute = (engine: Engine) => async (app: FastifyInstance) => {
  const accountOf = ({ headers }: FastifyRequest, world: World = engine.ownScope.world) => {
    const [, encoded = ""] = /^Basic +(\S+)$/i.exec(headers.authorization ?? "") ?? [];
    const [user = "", ...password] = Buffer.from(encoded, "base64").toString().split(":");
    return hookAccount(user, password.join(":"), { ...engine.ownScope, world });
  };

  app.post("/v0/hooks/email-inbound", {
    config: { operation: receiveMail as Operation },
    bodyLimit: MAX_BODY_BYTES,
    async onRequest(request, reply) {
      await engine.store.present.sync();
      await accountOf(request).catch((error) => {
        reply.header("www-authenticate", 'Basic realm="email-inbound"');
        throw error;
      });
    },
    async handler(request, reply) {
      const caller = { actor: "daemon" as const, accountId: await accountOf(request), admin: false };
      const scope = { ...engine.ownScope, caller };
      const mail = shaped(InboundMail, request.body);
      const mounts = await addressees(mail, scope);
      if (mounts.length === 0) throw noAddressee();

      const counts = { received: 0, duplicates: 0 };
      const reauthenticate = (world: World) => accountOf(request, world);
      for (const { mount } of mounts) {
        const input = { mountId: mount.id, mail };
        const outcome = await engine.writes.perform(receiveMail, { input, reauthenticate }, scope);
        if (outcome.result !== "refused") counts.received++;
        else if (outcome.refusal.code === "MAIL_ALREADY_RECEIVED") counts.duplicates++;
        else throw outcome.refusal;
      }
      return send(reply, success(receiveMail.name, counts, { position: engine.store.present.head.position }));
    },
  });
};
