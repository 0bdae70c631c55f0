import Type, { type Static } from "typebox";
import type { AccountCaller } from "../../domain/caller.ts";
import { Refusal, refuse } from "../../domain/errors.ts";
import { assertStorable } from "../../domain/json.ts";
import { shaped } from "../../domain/problems.ts";
import { Fields, Nullable, Uuid } from "../../domain/schema.ts";
import { SurfaceValidated } from "../../domain/surface/events.ts";
import { callFor, MALFORMED, type SdkReply } from "../../domain/surface/protocol.ts";
import { type Surface, SurfaceRevision } from "../../domain/surface/state.ts";
import { Validation, verdict } from "../../domain/surface/validation.ts";
import { textOf } from "../../readmodels/artifact/content.ts";
import type { Read } from "../../readmodels/operation.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { boundRows, boundText } from "../../readmodels/surface/sdk.ts";
import { SurfaceReference, surfaceSubject } from "../../readmodels/surface/subject.ts";
import { type Working, write } from "../operation.ts";

export const Validated = Type.Object({
  validation: Nullable(Validation),
  validationSkipped: Type.Optional(Type.String({ description: "Why there is none, and how to get one." })),
});
type Validated = Static<typeof Validated>;

const READS: Read[] = [boundRows, boundText];

/** While a surface is validated it reads what it would read in use. There is no code here by which it could write. */
async function readOnly(message: unknown, surfaceId: string, scope: Scope): Promise<SdkReply> {
  try {
    const call = callFor(message, surfaceId);
    if (!call) return MALFORMED;
    const read = READS.find(({ name }) => name === call.name);
    if (!read) throw refuse("VALIDATION_BLOCKED", "A surface cannot write while it is being validated.");
    assertStorable(call.input, scope.settings.limits.jsonDepth);
    return { ok: true, data: await read.handle(shaped(read.input, call.input), scope) };
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, error: error.code, message: error.message };
    throw error;
  }
}

async function tried({ id, revisionId }: Surface, scope: Working): Promise<Validated> {
  const revision = await referred(scope.world, SurfaceRevision, revisionId);
  const html = await textOf(revision, scope.blobs);
  const seen = await scope.browse({ revision, html, answer: (message) => readOnly(message, id, scope) });
  if ("skipped" in seen)
    return { validation: null, validationSkipped: `Validation did not run. ${seen.skipped}` };
  return { validation: verdict(seen, revisionId, scope.now) };
}

/** What was found of a revision that has been replaced meanwhile is answered, but not kept. */
const noting = ({ id: surfaceId, revisionId }: Surface, validation: Validation | null) =>
  validation?.revisionId === revisionId ? [SurfaceValidated.of({ surfaceId, validation })] : [];

const record = write({
  name: "surface.record-validation",
  summary: "Keep what a browser found of a new revision.",
  routes: [],
  access: "account",
  input: Fields({ surface: Uuid, validation: Validation }),
  output: Type.Null(),
  on: { surface: surfaceSubject },
  decide: ({ input, subject }) => ({ events: noting(subject, input.validation), answer: () => null }),
});

/** Validates a revision after its commit, so that nothing which befalls the browser can lose it. */
export async function validated(
  id: string,
  revisionId: string,
  scope: Working<AccountCaller>,
): Promise<Validated> {
  const surface = await resolve(surfaceSubject, id, scope);
  if (surface.lastValidation?.revisionId === revisionId) return { validation: surface.lastValidation };
  const result = await tried({ ...surface, revisionId }, scope);
  if (result.validation) await scope.perform(record, { surface: id, validation: result.validation });
  return result;
}

export const validate = write({
  name: "surface.validate",
  summary: "Run a surface in headless Chromium, with no writes and no network, and keep what is found.",
  routes: ["POST /v0/surfaces/:surface/validate"],
  access: "account",
  input: Fields({ surface: SurfaceReference }),
  output: Validated,
  on: { surface: surfaceSubject },
  async prepare(input, scope): Promise<Validated> {
    const surface = await surfaceSubject.find(input.surface, scope);
    return surface ? tried(surface, scope) : { validation: null };
  },
  decide: ({ subject, prepared }) => ({
    events: noting(subject, prepared.validation),
    answer: () => prepared,
  }),
});
