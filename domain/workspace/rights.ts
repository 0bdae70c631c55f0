import { refuse } from "../errors.ts";
import type { Guard } from "../guard.ts";
import { isMember, type Team } from "../team/state.ts";
import { ROLES, type Role } from "./kinds.ts";
import type { Workspace } from "./state.ts";

/** A workspace with its team as it is now: all that is needed to say what any caller may do. */
export interface HeldWorkspace extends Workspace {
  team: Team | null;
}

export function roleOf({ ownerId, team, roles }: HeldWorkspace, accountId: string | null): Role | undefined {
  if (!accountId) return undefined;
  return ownerId === accountId || (team && isMember(team, { accountId })) ? "admin" : roles[accountId];
}

export const atLeast = (role: Role | null | undefined, needed: Role) =>
  !!role && ROLES.indexOf(role) >= ROLES.indexOf(needed);

export const hasRole = (needed: Role): Guard<HeldWorkspace> => ({
  code: "FORBIDDEN",
  holds: `The account is at least the workspace's ${needed}.`,
  blocks: (workspace, { caller }) =>
    !atLeast(roleOf(workspace, caller.accountId), needed) &&
    `That needs the role ${needed} in the workspace ${workspace.slug}.`,
});

export const isActive: Guard<Workspace> = {
  code: "WORKSPACE_ARCHIVED",
  holds: "The workspace is not archived.",
  blocks: ({ slug, archivedAt }) => archivedAt !== null && `The workspace ${slug} is archived.`,
};

export const mayWrite = [hasRole("editor"), isActive];

/** The role that filling a slot takes, and using it afterwards. */
export const roleFor = ({ access }: { access: "read" | "read-write" }): Role =>
  access === "read" ? "viewer" : "editor";

/** Each keeps a list, a load or a single commit bounded. */
const LIMITS = {
  "members in a workspace": 1000,
  "items in a workspace": 1000,
  "notes in a workspace": 50_000,
  "links from a note": 1000,
  "links to a note": 1000,
  "workspaces around an artifact": 50,
};

export function assertRoom(what: keyof typeof LIMITS, count: number): void {
  if (count >= LIMITS[what])
    throw refuse("WORKSPACE_LIMIT_REACHED", `There can be at most ${LIMITS[what]} ${what}.`);
}
