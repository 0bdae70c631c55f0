import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import type { Account } from "../../domain/account/state.ts";
import { Cause } from "../../domain/breaker/events.ts";
import type { Breaker } from "../../domain/breaker/state.ts";
import type { Mount } from "../../domain/mount/state.ts";
import { Fields, Nullable, Time } from "../../domain/schema.ts";
import type { Thread } from "../../domain/thread/state.ts";
import { accounts } from "../account/tables.ts";
import { isOverseen, overseenAccounts } from "../mount/overseen.ts";
import { held } from "../mount/subject.ts";
import { mounts } from "../mount/tables.ts";
import { read } from "../operation.ts";
import type { Scope } from "../scope.ts";
import { withTeam } from "../thread/subject.ts";
import { threads } from "../thread/tables.ts";
import { breakableAccount, breakableMount, breakableThread, concerns } from "./subject.ts";

export const BreakerView = Type.Object({ cause: Cause, reason: Type.String(), opened_at: Time });

export const breakerView = ({ cause, reason, openedAt }: Breaker): Static<typeof BreakerView> => ({
  cause,
  reason,
  opened_at: openedAt,
});

export const OpenBreaker = Type.Object({
  subject: Type.String({ description: "`mount:`, `thread:` or `account:`, and an id." }),
  label: Nullable(Type.String()),
  ...BreakerView.properties,
});

export const stoppedMounts = ({ world, caller }: Scope) =>
  world.query<Mount>(
    sql`select ${mounts.fields} from mounts where breaker is not null and ${isOverseen(caller)} order by id`,
  );

/** Few are open at a time, and an index holds only those. */
export async function openBreakers(scope: Scope): Promise<Static<typeof OpenBreaker>[]> {
  const { world, caller } = scope;
  const [ofAccounts, ofMounts, ofThreads] = await Promise.all([
    world.query<Account>(sql`
      select ${accounts.fields} from accounts where breaker is not null and id in ${overseenAccounts(caller)}`),
    stoppedMounts(scope),
    world.query<Thread>(sql`select ${threads.fields} from threads where breaker is not null`),
  ]);
  const looping = await Promise.all(
    ofThreads.map(async (each) => breakableThread(await withTeam(each, world), world)),
  );
  return [
    ...ofAccounts.map(breakableAccount),
    ...(await Promise.all(ofMounts.map(async (each) => breakableMount(await held(each, world), world)))),
    ...looping.filter((thread) => concerns(thread, scope)),
  ]
    .flatMap(({ kind, id, label, breaker }) =>
      breaker ? { subject: `${kind}:${id}`, label, ...breakerView(breaker) } : [],
    )
    .sort((one, other) => other.opened_at.localeCompare(one.opened_at));
}

export const breakersRead = read({
  name: "breakers",
  summary: "List the breakers that are open, newest first. An operator gets those of all their accounts.",
  routes: ["GET /v0/breakers"],
  access: "signed-in",
  input: Fields({}),
  output: Type.Object({ breakers: Type.Array(OpenBreaker) }),
  handle: async (_input, scope) => ({ breakers: await openBreakers(scope) }),
});
