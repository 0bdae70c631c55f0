import { MountBreakerCleared, MountBreakerOpened } from "../breaker/events.ts";
import { type Breaker, opening } from "../breaker/state.ts";
import { entity } from "../entity.ts";
import { withEntry } from "../entries.ts";
import { MountGoverned, MountRebaselined } from "../policy/events.ts";
import type { JsonObject } from "../schema.ts";
import { SessionSummarized } from "../session/events.ts";
import {
  AgentMounted,
  ConnectionSlotSet,
  ConnectionsGranted,
  MountArchived,
  MountConfigured,
  MountDetached,
  MountExposed,
  MountRenamed,
  MountUnarchived,
  PrivateFolderMade,
  Unmounted,
  WorkflowTableMade,
  WorkspaceSlotSet,
} from "./events.ts";

/** Ids by name. Read one with `idIn`, since a name may be `constructor`. */
export type Slots = Record<string, string>;

export const idIn = (slots: Slots, name: string) => (Object.hasOwn(slots, name) ? slots[name] : undefined);

export interface Mount {
  id: string;
  /** What stands for the mount in an alias or an email address. */
  shortId: string;
  /** Once the mount is detached, there is no such agent. */
  agentId: string;
  agentSlug: string;
  /** The agent's version when it was mounted, or last rebaselined. A newer one is drift. */
  agentVersion: number;
  /** The account of a personal mount. Exactly one of this and `teamId` is set. */
  ownerId: string | null;
  teamId: string | null;
  createdBy: string;
  /** Null for the default mount. */
  name: string | null;
  contextId: string;
  folderId: string;
  /** On a team mount, the folder of each account that keeps something private there. */
  privateFolders: Slots;
  imprintConfig: JsonObject | null;
  workspaceSlots: Slots;
  connectionSlots: Slots;
  grantedConnectionIds: string[];
  /** By the slug that the manifest gives each. */
  workflowTables: Slots;
  /** Its own policy, if it has one, and those that it inherited. */
  policyIds: string[];
  breaker: Breaker | null;
  /** It takes tasks over A2A. */
  a2a: boolean;
  createdAt: string;
  archivedAt: string | null;
  detachedAt: string | null;
}

const shortIdOf = (mountId: string) => mountId.slice(-12);

type Founding = Omit<Parameters<typeof AgentMounted.of>[0], "mountId">;

/** A mount as it begins. */
export const begun = (id: string, founding: Founding, createdAt: string): Mount => ({
  ...founding,
  id,
  shortId: shortIdOf(id),
  privateFolders: {},
  imprintConfig: null,
  workspaceSlots: {},
  connectionSlots: {},
  grantedConnectionIds: [],
  workflowTables: {},
  policyIds: [],
  breaker: null,
  a2a: false,
  createdAt,
  archivedAt: null,
  detachedAt: null,
});

export const Mount = entity<Mount>("mount", {
  owner: (mount) => mount.ownerId,
  evolve: (on) => [
    on.create(AgentMounted, "mountId", ({ mountId, ...founding }, { occurredAt }) =>
      begun(mountId, founding, occurredAt),
    ),
    on.change(MountRenamed, "mountId", (_mount, { name }) => ({ name })),
    on.change(MountExposed, "mountId", (_mount, { a2a }) => ({ a2a })),
    on.change(MountConfigured, "mountId", (_mount, { imprintConfig = null }) => ({ imprintConfig })),
    on.change(WorkspaceSlotSet, "mountId", (mount, { slot, workspaceId }) => ({
      workspaceSlots: withEntry(mount.workspaceSlots, slot, workspaceId),
    })),
    on.change(ConnectionSlotSet, "mountId", (mount, { slot, connectionId }) => ({
      connectionSlots: withEntry(mount.connectionSlots, slot, connectionId),
    })),
    on.change(ConnectionsGranted, "mountId", (_mount, { connectionIds }) => ({
      grantedConnectionIds: connectionIds,
    })),
    on.change(WorkflowTableMade, "mountId", (mount, { slug, tableId }) => ({
      workflowTables: withEntry(mount.workflowTables, slug, tableId),
    })),
    on.change(PrivateFolderMade, "mountId", (mount, { accountId, folderId }) => ({
      privateFolders: withEntry(mount.privateFolders, accountId, folderId),
    })),
    on.change(SessionSummarized, "mountId", () => ({})),
    on.change(MountRebaselined, "mountId", (_mount, { agentVersion }) => ({ agentVersion })),
    on.change(MountGoverned, "mountId", (_mount, { policyIds }) => ({ policyIds })),
    on.change(MountBreakerOpened, "id", opening),
    on.change(MountBreakerCleared, "id", () => ({ breaker: null })),
    on.change(MountArchived, "mountId", (_mount, _data, { occurredAt }) => ({ archivedAt: occurredAt })),
    on.change(MountUnarchived, "mountId", () => ({ archivedAt: null })),
    on.change(MountDetached, "mountId", (_mount, _data, { occurredAt }) => ({ detachedAt: occurredAt })),
    on.change(Unmounted, "mountId", () => null),
  ],
});
