import { randomUUID } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { Busboy, type BusboyFileStream, type BusboyHeaders } from "@fastify/busboy";
import type { FastifyInstance, FastifyRequest } from "fastify";
import Type, { type TObject } from "typebox";
import type { Caller } from "../../domain/caller.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { pastUploadLimit } from "../../domain/file/limit.ts";
import { stagedName } from "../../domain/file/upload.ts";
import { parseJson } from "../../domain/json.ts";
import { digest } from "../../domain/mint.ts";
import type { Limits } from "../../domain/settings.ts";
import type { Staging } from "../../readmodels/scope.ts";
import { measuring } from "../blobs/store.ts";
import type { Engine } from "../engine/engine.ts";
import { fromText } from "./input.ts";
import { receiving } from "./uploads.ts";

const MAX_FIELDS = 32;

interface FilePart {
  fileName: string;
  mimeType: string;
  sizeBytes: number;
  sha256: string;
}

/** Stands for a body that is a form, and has not been read. */
const FORM = Symbol("form");

export const isForm = ({ body }: FastifyRequest) => body === FORM;

/** Lets a multipart form reach the handler unread, where the operation takes a file. */
export function acceptForms(app: FastifyInstance): void {
  app.addContentTypeParser("multipart/form-data", async ({ routeOptions }: FastifyRequest) => {
    if ("file" in (routeOptions.config.operation?.input.properties ?? {})) return FORM;
    throw refuse("INVALID_REQUEST", "This takes no file. Send the body as `Content-Type: application/json`.");
  });
}

/** Stages a multipart form's file, and has `call` run on the input that names it, as a resumable upload's would. */
export async function withForm<Result>(
  { raw, headers }: FastifyRequest,
  { schema, caller, engine }: { schema: TObject; caller: Caller; engine: Engine },
  call: (input: Record<string, unknown>) => Promise<Result>,
): Promise<Result> {
  const { staging } = engine.store.blobs;
  const { limits } = engine.settings;
  if (Number(headers["content-length"]) > limits.uploadBytes + MAX_FIELDS * limits.rowBytes)
    throw pastUploadLimit(limits);
  let name: string = randomUUID();
  try {
    const stage = (bytes: BusboyFileStream) => stagePart(bytes, name, staging);
    const { fields, file } = await receiving(raw, () => readForm(raw, limits, stage));
    const { fileName, mimeType, sizeBytes, sha256 } = file;
    // A retry has to be the same request, so the name follows from the key and the bytes.
    const upload = digest(`${headers["idempotency-key"] ?? name}\n${sha256}`);
    await staging.rename(name, stagedName(caller, upload));
    name = stagedName(caller, upload);
    const defaults = schema.required?.includes("title") ? { type: "file", title: fileName } : {};
    const given = [...fields].map(([field, text]) => [field, typed(schema, field, text)]);
    return await call({
      ...defaults,
      mimeType,
      ...Object.fromEntries(given),
      file: { upload, sizeBytes, sha256 },
    });
  } finally {
    await staging.remove(name);
  }
}

/** A form's values are all text, and its lists and objects are JSON. */
function typed({ properties }: TObject, field: string, text: string): unknown {
  const schema = properties[field];
  const isJson = Type.IsArray(schema) || Reflect.get(schema ?? {}, "type") === "object";
  return isJson ? parseJson(text, field) : fromText(schema, text);
}

async function stagePart(bytes: BusboyFileStream, name: string, staging: Staging) {
  const part = measuring(bytes);
  await staging.write(name, 0, part.bytes);
  return part.measured();
}

/** The file may come before its fields, so it is staged before anything is known about it. */
async function readForm(
  request: IncomingMessage,
  limits: Limits,
  stage: (bytes: BusboyFileStream) => Promise<Pick<FilePart, "sizeBytes" | "sha256">>,
) {
  const malformed = (cause: unknown) =>
    refuse(
      "INVALID_REQUEST",
      `The form could not be read (${cause instanceof Error ? cause.message : cause}).`,
    );
  const fields = new Map<string, string>();
  let part: BusboyFileStream | undefined;
  let staged: Promise<FilePart> | undefined;
  try {
    await new Promise((resolve, reject) => {
      let form: InstanceType<typeof Busboy>;
      try {
        form = new Busboy({
          headers: request.headers as BusboyHeaders,
          limits: { fileSize: limits.uploadBytes, fieldSize: limits.rowBytes, parts: MAX_FIELDS },
        });
      } catch (error) {
        throw malformed(error);
      }
      form.on("file", (field, bytes, fileName, _encoding, mimeType) => {
        bytes.on("error", (error) => reject(malformed(error)));
        if (part || field !== "file")
          return reject(invalid(field, "cannot be a file: a form has one, named file"));
        part = bytes.on("limit", () => reject(pastUploadLimit(limits)));
        staged = stage(bytes).then((measures) => ({ fileName, mimeType, ...measures }));
        staged.catch(reject);
      });
      form.on("field", (field, text, _cutName, cut) => {
        if (cut) reject(invalid(field, `is past the limit of ${limits.rowBytes} bytes`, "PAYLOAD_TOO_LARGE"));
        if (fields.has(field)) reject(invalid(field, "is given more than once"));
        fields.set(field, text);
      });
      form.on("partsLimit", () => reject(malformed(`it has more than ${MAX_FIELDS} parts`)));
      form.on("error", (error) => reject(malformed(error)));
      form.on("finish", () => resolve(undefined));
      finished(request).catch(reject);
      request.pipe(form);
    });
  } catch (error) {
    // The staged file can be removed only once nothing is about to create it.
    part?.destroy();
    await Promise.allSettled([staged]);
    throw error;
  }
  if (!staged) throw invalid("file", "is required, as a part with a file name");
  return { fields, file: await staged };
}
