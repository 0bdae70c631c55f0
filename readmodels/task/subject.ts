import { Account, areColleagues } from "../../domain/account/state.ts";
import { conversationOf } from "../../domain/conversation/turn.ts";
import { refuse } from "../../domain/errors.ts";
import { ambiguousMount, parseLabel } from "../../domain/mount/name.ts";
import { type HeldMount, operates } from "../../domain/mount/rights.ts";
import { Mount } from "../../domain/mount/state.ts";
import { isUuid, Reference } from "../../domain/schema.ts";
import type { ClaimedTask, MountedTask } from "../../domain/task/guards.ts";
import { TaskRun } from "../../domain/task/run.ts";
import { Task } from "../../domain/task/state.ts";
import { findAccount, isSupervisor } from "../account/subject.ts";
import { findMount, held, mountSubject } from "../mount/subject.ts";
import { referred, type Scope, type World } from "../scope.ts";
import { resolve, type Subject, scopedName } from "../subject.ts";

export const TaskReference = Reference("A task's id.");

/** A mount's owner, its team, and its owner's colleagues may hand it work. */
export async function mayAsk(mount: HeldMount, accountId: string | null, { world, settings }: Scope) {
  if (operates(mount, { accountId })) return true;
  if (!accountId || !mount.ownerId) return false;
  const asker = await referred(world, Account, accountId);
  return areColleagues(asker, await referred(world, Account, mount.ownerId), settings);
}

/** A mount that the caller may hand work to. Their own comes before a colleague's of the same name. */
export const askedMountSubject: Subject<{ mount: HeldMount }> = {
  kind: "mount",
  async find(reference, scope) {
    const mount = isUuid(reference)
      ? await findMount(scope.world, reference)
      : ((await mountSubject.find(reference, scope)) ?? (await colleaguesMount(reference, scope)));
    return mount && (await mayAsk(mount, scope.caller.accountId, scope)) ? { mount } : undefined;
  },
  id: ({ mount }) => mount.id,
};

/** `~owner/` names the mount's owner, or failing that its agent's. */
async function colleaguesMount(reference: string, scope: Scope) {
  const { world, caller } = scope;
  const { owner, team, name: label } = scopedName(reference);
  if (team) return undefined;
  const ownerId = owner && (await findAccount(world, owner))?.id;
  const open = [];
  for (const found of await world.find(Mount, { ...parseLabel(label), teamId: null })) {
    const mount = await held(found, world);
    if (await mayAsk(mount, caller.accountId, scope)) open.push(mount);
  }
  const owned = open.filter((mount) => !owner || mount.ownerId === ownerId);
  const [first, second] =
    owned.length > 0 ? owned : open.filter((mount) => ownerId && mount.agent?.ownerId === ownerId);
  if (first && second) throw ambiguousMount(reference, first, second);
  return first;
}

/** Checks nobody's rights. Load a task only this way: one whose mount was erased may still be in the cache. */
export async function findTask(world: World, id: string): Promise<MountedTask | undefined> {
  const task = await world.get(Task, id);
  const mount = task && (await findMount(world, task.mountId));
  return mount && { task, mount };
}

const crewOf = ({ team, ownerId }: HeldMount) => team?.members ?? [ownerId];

/** Those who work the mount. A turn of a conversation is hidden from all of them but those who have claimed it. */
async function workersOf({ task, mount }: MountedTask, world: World) {
  const all = crewOf(mount);
  if (!conversationOf(task)) return all;
  const runs = task.runId ? await world.find(TaskRun, { taskId: task.id }) : [];
  return all.filter((id) => runs.some(({ workerId }) => workerId === id));
}

type Asked = { mount: HeldMount; requesterId: string };

/** Its workers, whoever asked for as long as they may ask, and the operators of any of them. */
export async function maySee({ mount, requesterId }: Asked, scope: Scope, workers = crewOf(mount)) {
  const { accountId, admin } = scope.caller;
  if (accountId === requesterId) return mayAsk(mount, accountId, scope);
  if (accountId) return workers.includes(accountId);
  if (admin && !scope.caller.operatorId) return true;
  for (const workerId of workers) {
    if (workerId && (await isSupervisor(scope, workerId))) return true;
  }
  return (await isSupervisor(scope, requesterId)) && mayAsk(mount, requesterId, scope);
}

export const taskSubject: Subject<MountedTask> = {
  kind: "task",
  async find(id, scope) {
    const found = await findTask(scope.world, id);
    if (!found) return undefined;
    const asked = { mount: found.mount, requesterId: found.task.requesterId };
    return (await maySee(asked, scope, await workersOf(found, scope.world))) ? found : undefined;
  },
  id: ({ task }) => task.id,
};

/** A task with one of its runs: the one whose id is given, or for the task's own id its latest. */
export const claimedTaskSubject: Subject<ClaimedTask> = {
  ...taskSubject,
  async find(id, scope) {
    const named = await scope.world.get(TaskRun, id);
    const found = await taskSubject.find(named?.taskId ?? id, scope);
    const latest = !named && found?.task.runId;
    return found && { ...found, run: latest ? await referred(scope.world, TaskRun, latest) : named };
  },
};

/** A task with the run that was named, or else its latest. */
export async function resolveRun(input: { task: string; run?: string }, scope: Scope): Promise<ClaimedTask> {
  const found = await resolve(taskSubject, input.task, scope);
  const id = input.run ?? found.task.runId;
  const run = id ? await scope.world.get(TaskRun, id) : undefined;
  if (id && run?.taskId !== found.task.id) throw refuse("NOT_FOUND", `The task has no run ${id}.`);
  return { ...found, run };
}

export function startedRun({ run }: ClaimedTask): TaskRun {
  if (run) return run;
  throw refuse("NOT_CLAIMED", "No worker has claimed the task yet.");
}

/** An id is taken as it is, so that an operator can give one too. */
export const mountIdOf = async (reference: string | undefined, scope: Scope) =>
  reference === undefined || isUuid(reference)
    ? reference
    : (await resolve(askedMountSubject, reference, scope)).mount.id;
