import { enforce } from "../../domain/guard.ts";
import * as events from "../../domain/mount/events.ts";
import { assertNameFree } from "../../domain/mount/name.ts";
import { managesMount } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import { mountOf, mountSubject } from "../../readmodels/mount/subject.ts";
import { type Aspect, aspect, GONE, guarded, NOTHING, reverses, touch } from "../undo/aspect.ts";
import { BOOKKEEPING, inversesOf, none } from "../undo/inverse.ts";

const naming: Aspect<Mount> = aspect("name", {
  entity: Mount,
  value: (mount) => mount?.name ?? null,
  open: (id, scope) => guarded(mountSubject, id, scope),
  async restore({ before }, { id: mountId, agentId, agentSlug, teamId }, scope) {
    if (!before) return NOTHING;
    const { name } = before;
    const holder = await mountOf({ id: agentId, slug: agentSlug }, { name, teamId }, scope);
    if (holder && !reverses(scope, naming, holder.id)?.before) assertNameFree(holder);
    return { does: "restore its name", events: [events.MountRenamed.of({ mountId, name })] };
  },
});

const settings = aspect("settings", {
  entity: Mount,
  value: (mount) => mount?.imprintConfig ?? null,
  open: (id, scope) => guarded(mountSubject, id, scope),
  restore: ({ id: mountId, before }) => ({
    does: "restore its settings",
    events: [events.MountConfigured.of({ mountId, imprintConfig: before?.imprintConfig ?? null })],
  }),
});

const archival = aspect("archival", {
  entity: Mount,
  value: (mount) => !mount || mount.archivedAt !== null,
  open: (id, scope) => guarded(mountSubject, id, scope),
  restore(_reversal, mount, scope) {
    const mountId = mount.id;
    if (mount.archivedAt) return { does: "unarchive it", events: [events.MountUnarchived.of({ mountId })] };
    enforce([managesMount], mount, scope);
    return { does: "archive it", events: [events.MountArchived.of({ mountId })] };
  },
});

const ofArchival = ({ mountId }: { mountId: string }) => touch(archival, mountId);

const binding = none("What a mount is bound to, or has been lent, is never undone.");

export const mountInverses = inversesOf(events, {
  AgentMounted: ofArchival,
  MountArchived: ofArchival,
  MountUnarchived: ofArchival,
  MountRenamed: ({ mountId }) => touch(naming, mountId),
  MountConfigured: ({ mountId }) => touch(settings, mountId),
  WorkspaceSlotSet: binding,
  ConnectionSlotSet: binding,
  ConnectionsGranted: binding,
  WorkflowTableMade: BOOKKEEPING,
  PrivateFolderMade: BOOKKEEPING,
  MountExposed: none("Who may send a mount tasks is never undone."),
  MountDetached: none(GONE),
  Unmounted: none(GONE),
});
