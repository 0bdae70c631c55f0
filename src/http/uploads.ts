import type { IncomingMessage } from "node:http";
import type { FastifyInstance, FastifyRequest } from "fastify";
import type { Caller } from "../../domain/caller.ts";
import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { pastUploadLimit } from "../../domain/file/limit.ts";
import { stagedName, UploadName } from "../../domain/file/upload.ts";
import { Count, Fields } from "../../domain/schema.ts";
import type { Engine } from "../engine/engine.ts";
import { validate } from "../engine/validate.ts";
import { inputOf } from "./input.ts";
import { send } from "./reply.ts";

const SILENCE_MS = 60_000;

const Part = Fields({ upload: UploadName, offset: Count });

/** Runs `read` on a request's body. A sender that falls silent is cut off; one that is refused is left to finish. */
export async function receiving<Result>(request: IncomingMessage, read: () => Promise<Result>) {
  request.socket.setTimeout(SILENCE_MS);
  try {
    return await read();
  } catch (error) {
    throw request.readableAborted ? refuse("INVALID_REQUEST", "The body broke off before its end.") : error;
  } finally {
    request.socket?.setTimeout(0);
    request.unpipe().resume();
  }
}

/**
 * Takes the bytes of an upload, from any offset up to what has arrived. It is transport and not an operation:
 * nothing enters the log until a write names the upload.
 */
export function uploadRoute(engine: Engine, callerOf: (request: FastifyRequest) => Promise<Caller>) {
  return async (app: FastifyInstance) => {
    app.removeAllContentTypeParsers();
    app.addContentTypeParser("*", (_request, _body, done) => done(null));
    app.put("/v0/uploads/:upload", async (request, reply) => {
      const { limits } = engine.settings;
      const caller = await callerOf(request);
      if (!caller.accountId && !caller.link?.permissions.includes("version:create"))
        throw refuse("FORBIDDEN", "That share link allows no new versions.");
      const input = inputOf(Part, request);
      validate(Part, input, limits);
      const offset = Number(input.offset);
      const name = stagedName(caller, `${input.upload}`);
      const { staging } = engine.store.blobs;
      const assertWithinQuota = await engine.writes.quota?.boundOnUpload(caller, name, staging);
      const assertFits = (bytes: number) => {
        if (offset + bytes > limits.uploadBytes) throw pastUploadLimit(limits);
        assertWithinQuota?.(offset + bytes);
      };
      assertFits(Number(request.headers["content-length"] ?? 0));
      async function* within(): AsyncGenerator<Buffer> {
        let seen = 0;
        for await (const chunk of request.raw.iterator({ destroyOnReturn: false })) {
          seen += chunk.length;
          assertFits(seen);
          yield chunk;
        }
      }
      const end = await receiving(request.raw, () => staging.write(name, offset, within()));
      return send(reply, success("upload", { offset: end }));
    });
  };
}
