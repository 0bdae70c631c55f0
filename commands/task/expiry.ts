import sql from "sql-template-tag";
import Type from "typebox";
import { Fields, Uuid } from "../../domain/schema.ts";
import { TaskClaimed } from "../../domain/task/events.ts";
import { SHORTEST_LEASE_SECONDS } from "../../domain/task/kinds.ts";
import { claimedTaskSubject } from "../../readmodels/task/subject.ts";
import { type Chore, whileDue } from "../chore.ts";
import { write } from "../operation.ts";
import { anotherTry, endRun } from "./ending.ts";

const AT_ONCE = 100;

const expire = write({
  name: "task.expire",
  summary: "Take a task from a worker whose lease has run out.",
  routes: [],
  access: "admin",
  input: Fields({ run: Uuid }),
  output: Type.Null(),
  on: { run: claimedTaskSubject },
  runOf: ({ run }) => run?.id,
  async decide({ subject: { task, run } }, { world, now }) {
    const over = run?.ending === null && task.leaseEndsAt !== null && task.leaseEndsAt <= now;
    return {
      events: over ? [...(await endRun(run, "expired", world)), ...(await anotherTry(task, world))] : [],
      answer: () => null,
    };
  },
});

export const expireClaims: Chore = {
  name: "expire-claims",
  wokenBy: [TaskClaimed],
  wakesWithinMs: SHORTEST_LEASE_SECONDS * 1000,
  run: ({ world, now, perform }, signal) =>
    whileDue(now, signal, {
      soonest: () =>
        world.query<{ run: string; dueAt: string }>(sql`
          select run_id as run, lease_ends_at as "dueAt" from tasks
          where lease_ends_at is not null order by lease_ends_at limit ${AT_ONCE}`),
      act: ({ run }) => perform(expire, { run }),
    }),
};
