import Type, { type Static } from "typebox";
import type { AccountCaller } from "../../domain/caller.ts";
import { refuse } from "../../domain/errors.ts";
import { assertRevision, ExpectedRevision } from "../../domain/revision.ts";
import { Count, Fields, JsonObject, Line, Uuid } from "../../domain/schema.ts";
import { assertWithin } from "../../domain/settings.ts";
import { bindingsIn } from "../../domain/surface/binding.ts";
import { createSurface, pageIn, revise } from "../../domain/surface/revise.ts";
import { SurfaceRevision } from "../../domain/surface/state.ts";
import { lineOrNull, oneLine } from "../../domain/text.ts";
import { MountReference, mountSubject } from "../../readmodels/mount/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { assertBindable } from "../../readmodels/surface/bound.ts";
import { SurfaceReference, surfaceSubject } from "../../readmodels/surface/subject.ts";
import { urlOf } from "../../readmodels/surface/view.ts";
import { storeText } from "../artifact/store.ts";
import { type Working, write } from "../operation.ts";
import { Validated, validated } from "./validate.ts";

const Title = Line(500);

const pageFields = {
  htmlContent: Type.String({ minLength: 1 }),
  description: Type.Optional(Type.String({ maxLength: 2000 })),
  bindings: Type.Optional(JsonObject),
};

function storeHtml({ htmlContent }: { htmlContent: string }, scope: Scope) {
  assertWithin(scope.settings.limits, "surfaceBytes", Buffer.byteLength(htmlContent), "htmlContent");
  return storeText("htmlContent", htmlContent, scope);
}

const Revised = Type.Object({ publicId: Uuid, revisionId: Uuid, revision: Count });

const Saved = Type.Object({
  ...Revised.properties,
  currentRevisionId: Uuid,
  draftUrl: Type.String(),
  ...Validated.properties,
});

const present = {
  from: Revised,
  make: async (revised: Static<typeof Revised>, scope: Working<AccountCaller>) => ({
    ...revised,
    currentRevisionId: revised.revisionId,
    draftUrl: urlOf(revised.publicId, scope.settings),
    ...(await validated(revised.publicId, revised.revisionId, scope)),
  }),
};

export const publish = write({
  name: "surface.publish",
  summary: "Save an HTML page as a draft surface, and validate it. One that fails is saved too.",
  routes: ["POST /v0/surfaces"],
  access: "account",
  bulky: true,
  input: Fields({ title: Title, ...pageFields, mountId: Type.Optional(MountReference) }),
  output: Saved,
  on: { mountId: mountSubject },
  prepare: storeHtml,
  async decide({ input, subject: mount, prepared: content }, scope) {
    const title = oneLine("title", input.title);
    const description = lineOrNull("description", input.description);
    const bindings = bindingsIn(input.bindings);
    await assertBindable(bindings, scope);
    const home = { ownerId: scope.caller.accountId, mountId: mount?.id ?? null };
    const { surfaceId, revisionId, events } = createSurface(
      home,
      { title, description, bindings, content },
      scope.mint,
    );
    return { events, answer: () => ({ publicId: surfaceId, revisionId, revision: 1 }) };
  },
  present,
});

export const update = write({
  name: "surface.update",
  summary: "Add a revision to a surface, and validate it. Bindings that are given replace all that it had.",
  routes: ["PATCH /v0/surfaces/:surface"],
  access: "account",
  bulky: true,
  input: Fields({
    surface: SurfaceReference,
    title: Type.Optional(Title),
    ...pageFields,
    expectedRevision: ExpectedRevision,
  }),
  output: Saved,
  on: { surface: surfaceSubject },
  explains: ["surface"],
  prepare: storeHtml,
  async decide({ input, subject: surface, prepared: content }, scope) {
    assertRevision(surface, input.expectedRevision);
    const title = oneLine("title", input.title ?? surface.title);
    const description = lineOrNull("description", input.description ?? surface.description);
    const bindings = input.bindings ? bindingsIn(input.bindings) : surface.bindings;
    await assertBindable(bindings, scope);
    const { revisionId, events } = revise(surface, { title, description, bindings, content }, scope.mint);
    return { events, answer: () => ({ publicId: surface.id, revisionId, revision: surface.revision + 1 }) };
  },
  present,
});

export const restore = write({
  name: "surface.restore",
  summary: "Copy an earlier revision, with its title and bindings, into a new one. It is not validated.",
  routes: ["POST /v0/surfaces/:surface/revisions/:revisionId/restore"],
  access: "account",
  input: Fields({ surface: SurfaceReference, revisionId: Uuid, expectedRevision: ExpectedRevision }),
  output: Revised,
  on: { surface: surfaceSubject },
  async decide({ input, subject: surface }, scope) {
    assertRevision(surface, input.expectedRevision);
    const earlier = await scope.world.get(SurfaceRevision, input.revisionId);
    if (earlier?.surfaceId !== surface.id)
      throw refuse("NOT_FOUND", `The surface has no revision ${input.revisionId}.`);
    await assertBindable(earlier.bindings, scope);
    const { revisionId, events } = revise(surface, pageIn(earlier), scope.mint);
    return { events, answer: () => ({ publicId: surface.id, revisionId, revision: surface.revision + 1 }) };
  },
});
