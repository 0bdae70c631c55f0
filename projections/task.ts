import sql from "sql-template-tag";
import { QueueErased } from "../domain/task/events.ts";
import { Queue, QueuePage } from "../domain/task/queue.ts";
import { TaskRun } from "../domain/task/run.ts";
import { Brief, Task } from "../domain/task/state.ts";
import { briefs, queuePages, queues, taskRuns, tasks } from "../readmodels/task/tables.ts";
import { keep, on, type Projection } from "./projection.ts";

/** A cache may hold these for a while yet. `findTask` reaches none of them, because their mount is gone. */
const erasure: Projection = {
  tables: [],
  reactions: [
    on(QueueErased, ({ mountId }, { rows }) => {
      const ids = sql`(select id from tasks where mount_id = ${mountId})`;
      rows.run(briefs, sql`delete from briefs where id in ${ids}`);
      rows.run(taskRuns, sql`delete from task_runs where task_id in ${ids}`);
      rows.run(tasks, sql`delete from tasks where mount_id = ${mountId}`);
      rows.run(queuePages, sql`delete from queue_pages where mount_id = ${mountId}`);
    }),
  ],
};

export const taskProjections = [
  keep(Task, tasks),
  keep(Brief, briefs),
  keep(TaskRun, taskRuns),
  keep(Queue, queues),
  keep(QueuePage, queuePages),
  erasure,
];
