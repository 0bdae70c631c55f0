import Type from "typebox";
import { isAccountId } from "../../domain/account/id.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { Contact } from "../../domain/contact/state.ts";
import { invalid } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { Fields, Reference } from "../../domain/schema.ts";
import { RoleSet } from "../../domain/workspace/events.ts";
import { Role } from "../../domain/workspace/kinds.ts";
import { assertRoom, type HeldWorkspace, hasRole, isActive, roleOf } from "../../domain/workspace/rights.ts";
import { accountSubject } from "../../readmodels/account/subject.ts";
import type { Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { inWorkspace, workspaceSubject } from "../../readmodels/workspace/subject.ts";
import { MemberView } from "../../readmodels/workspace/view.ts";
import { write } from "../operation.ts";
import { admitWrite } from "./session.ts";

const ofMember = {
  ...inWorkspace,
  account: Reference("An account's id, its alias, or your contact's label."),
};

/** A label comes before an alias, which any stranger could have taken. */
async function accountNamed(name: string, scope: Scope<AccountCaller>) {
  const [contact, another] = isAccountId(name)
    ? []
    : await scope.world.find(Contact, { ownerId: scope.caller.accountId, label: name });
  if (another) throw invalid("account", "is the label of more than one contact");
  return resolve(accountSubject, contact?.accountId ?? name, scope);
}

function assertNotOwner(workspace: HeldWorkspace, accountId: string): void {
  if (roleOf({ ...workspace, roles: {} }, accountId))
    throw invalid("account", "is an admin by owning the workspace, or by being in the team that does");
}

export const addMember = write({
  name: "workspace.member.add",
  summary: "Give an account a role in a workspace, or change the one that it has.",
  routes: ["POST /v0/workspaces/:workspace/members"],
  access: "account",
  input: Fields({ ...ofMember, role: Type.Optional(Role) }),
  output: MemberView,
  on: { workspace: workspaceSubject },
  guards: [hasRole("admin"), isActive],
  async decide({ input, subject: workspace }, scope) {
    await admitWrite(workspace, scope);
    const { id: memberId, alias } = await accountNamed(input.account, scope);
    assertNotOwner(workspace, memberId);
    const before = workspace.roles[memberId];
    if (!before) assertRoom("members in a workspace", Object.keys(workspace.roles).length);
    const role = input.role ?? before ?? "editor";
    return {
      events: role === before ? [] : [RoleSet.of({ workspaceId: workspace.id, memberId, role })],
      answer: () => ({ accountId: memberId, alias, role }),
    };
  },
});

export const removeMember = write({
  name: "workspace.member.remove",
  summary: "Take an account's role away. An admin may remove anybody, and any member may leave.",
  routes: ["DELETE /v0/workspaces/:workspace/members/:account"],
  access: "account",
  input: Fields(ofMember),
  output: Type.Object({ accountId: Type.String(), removed: Type.Boolean() }),
  on: { workspace: workspaceSubject },
  async decide({ input, subject: workspace }, scope) {
    await admitWrite(workspace, scope);
    const { id: memberId } = await accountNamed(input.account, scope);
    if (memberId !== scope.caller.accountId) enforce([hasRole("admin")], workspace, scope);
    const removed = memberId in workspace.roles;
    if (!removed) assertNotOwner(workspace, memberId);
    return {
      events: removed ? [RoleSet.of({ workspaceId: workspace.id, memberId, role: null })] : [],
      answer: () => ({ accountId: memberId, removed }),
    };
  },
});
