import * as events from "../../domain/surface/events.ts";
import { pageIn, revise } from "../../domain/surface/revise.ts";
import { Surface, SurfaceRevision } from "../../domain/surface/state.ts";
import { referred } from "../../readmodels/scope.ts";
import { assertBindable } from "../../readmodels/surface/bound.ts";
import { surfaceSubject } from "../../readmodels/surface/subject.ts";
import {
  type Aspect,
  aspect,
  GONE,
  guarded,
  NOTHING,
  type Restoring,
  reverses,
  touch,
} from "../undo/aspect.ts";
import { BOOKKEEPING, inversesOf, none } from "../undo/inverse.ts";

const open = (id: string, scope: Restoring) => guarded(surfaceSubject, id, scope);

/** Revisions that hold the same page are the same, so that one undo does not stand in the way of the next. */
const page: Aspect<Surface> = aspect("page", {
  entity: Surface,
  async value(surface, _key, world) {
    const current = surface && (await world.get(SurfaceRevision, surface.revisionId));
    return current ? [current.title, current.description, current.bindings, current.sha256] : null;
  },
  open,
  async restore({ before, present }, _opened, scope) {
    if (!before?.revision) return { stays: "A new surface stays. Only `rip surface delete` removes one." };
    const earlier = await referred(scope.world, SurfaceRevision, before.revisionId);
    await assertBindable(earlier.bindings, scope);
    const { events } = revise(present, pageIn(earlier), scope.mint);
    return { does: `restore revision ${earlier.revision}`, events };
  },
});

const status: Aspect<Surface> = aspect("status", {
  entity: Surface,
  value: (surface) => surface?.status ?? "draft",
  open,
  restore({ id: surfaceId, before }) {
    const status = before?.status ?? "draft";
    return { does: `mark it as ${status}`, events: [events.SurfaceStatusSet.of({ surfaceId, status })] };
  },
});

const featuring: Aspect<Surface> = aspect("default", {
  entity: Surface,
  value: (surface) => surface?.isDefault ?? false,
  open,
  async restore({ id: surfaceId, before, present: { mountId, ownerId } }, _opened, scope) {
    if (!before) return NOTHING;
    const { isDefault } = before;
    const defaults = await scope.world.find(Surface, { mountId, ownerId, isDefault: true });
    if (isDefault && defaults.some(({ id }) => !reverses(scope, featuring, id)))
      return { stays: "Another surface has since become the default." };
    return {
      does: isDefault ? "make it the default again" : "stop it being the default",
      events: [events.SurfaceDefaultSet.of({ surfaceId, isDefault })],
    };
  },
});

const of =
  (changed: Aspect) =>
  ({ surfaceId }: { surfaceId: string }) =>
    touch(changed, surfaceId);

export const surfaceInverses = inversesOf(events, {
  SurfaceCreated: of(page),
  SurfaceRevised: of(page),
  SurfaceValidated: BOOKKEEPING,
  SurfaceStatusSet: of(status),
  SurfaceDefaultSet: of(featuring),
  SurfaceDeleted: none(GONE),
  TemplateStaged: none("To withdraw a template before it ships, delete its artifact."),
  TemplateUnstaged: BOOKKEEPING,
});
