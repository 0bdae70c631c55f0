import sql, { empty } from "sql-template-tag";
import Type, { type Static } from "typebox";
import { Count, Fields, Nullable, PageSize, Time, Uuid } from "../../domain/schema.ts";
import { Bindings } from "../../domain/surface/binding.ts";
import { type Surface, SurfaceRevision } from "../../domain/surface/state.ts";
import { textOf } from "../artifact/content.ts";
import { MountReference, mountSubject } from "../mount/subject.ts";
import { read } from "../operation.ts";
import { andIf, referred } from "../scope.ts";
import { resolve } from "../subject.ts";
import { inspectArtifact, inspectMount } from "./inspect.ts";
import { boundRows, boundText } from "./sdk.ts";
import { SurfaceReference, surfaceSubject } from "./subject.ts";
import { surfaces } from "./tables.ts";
import { ticketFor } from "./ticket.ts";
import { Status, SurfaceView, surfaceView } from "./view.ts";

const paging = { limit: PageSize(200, 1000), offset: Type.Optional(Count) };

const list = read({
  name: "surface.list",
  summary: "List your surfaces, those that changed last first. Among a mount's, its default leads.",
  routes: ["GET /v0/surfaces"],
  access: "account",
  input: Fields({ mountId: Type.Optional(MountReference), status: Type.Optional(Status), ...paging }),
  output: Type.Array(SurfaceView),
  async handle({ mountId, status, limit = 200, offset = 0 }, scope) {
    const mount = mountId === undefined ? undefined : await resolve(mountSubject, mountId, scope);
    const found = await scope.world.query<Surface>(sql`
      select ${surfaces.fields} from surfaces
      where owner_id = ${scope.caller.accountId}
        ${andIf(mount, sql`mount_id = ${mount?.id}`)}
        ${andIf(status, sql`status = ${status}`)}
      order by ${mount ? sql`is_default desc,` : empty} updated_at desc, id
      limit ${limit} offset ${offset}`);
    return found.map((surface) => surfaceView(surface, scope.settings));
  },
});

const get = read({
  name: "surface.get",
  summary: "Show a surface, with its HTML and its last validation.",
  routes: ["GET /v0/surfaces/:surface"],
  access: "account",
  input: Fields({ surface: SurfaceReference }),
  output: SurfaceView,
  async handle(input, scope) {
    const surface = await resolve(surfaceSubject, input.surface, scope);
    const current = await referred(scope.world, SurfaceRevision, surface.revisionId);
    return surfaceView(surface, scope.settings, await textOf(current, scope.blobs));
  },
});

const RevisionView = Type.Object({
  id: Uuid,
  revision: Count,
  title: Type.String(),
  description: Nullable(Type.String()),
  bindings: Bindings,
  sizeBytes: Count,
  createdAt: Time,
  createdBy: Type.String(),
});

const revisions = read({
  name: "surface.revisions",
  summary: "List a surface's revisions, newest first.",
  routes: ["GET /v0/surfaces/:surface/revisions"],
  access: "account",
  input: Fields({ surface: SurfaceReference, ...paging }),
  output: Type.Array(RevisionView),
  async handle({ surface, limit = 200, offset = 0 }, scope) {
    const { id } = await resolve(surfaceSubject, surface, scope);
    return scope.world.query<Static<typeof RevisionView>>(sql`
      select id, revision, title, description, bindings,
        size_bytes as "sizeBytes", created_at as "createdAt", created_by as "createdBy"
      from surface_revisions
      where surface_id = ${id}
      order by revision desc
      limit ${limit} offset ${offset}`);
  },
});

const open = read({
  name: "surface.open",
  summary: "Answer a surface's address, and a path from which a page can frame it within the next minute.",
  routes: ["GET /v0/surfaces/:surface/frame"],
  access: "account",
  input: Fields({ surface: SurfaceReference }),
  output: Type.Object({ ...SurfaceView.properties, framePath: Type.String() }),
  async handle(input, scope) {
    const surface = await resolve(surfaceSubject, input.surface, scope);
    return {
      ...surfaceView(surface, scope.settings),
      framePath: `/surface/frame/${ticketFor(surface, scope)}`,
    };
  },
});

export const surfaceReads = [inspectMount, inspectArtifact, list, get, revisions, open, boundRows, boundText];
