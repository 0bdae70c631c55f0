import { Download } from "lucide-react";
import type { Pin } from "../../../domain/task/kinds.ts";
import { request } from "../api/call.ts";
import { EVERY_ACCOUNT, useRead } from "../api/queries.ts";
import { save } from "../artifact/download.ts";
import { Action } from "../ui/button.tsx";
import { shortId } from "../ui/format.ts";

/** The versions that a task was given or has handed in. Seeing the task is enough to read them. */
export const Files = ({ task, pins }: { task: string; pins: Pin[] }) =>
  pins.length > 0 && (
    <div className="actions files">
      {pins.map(({ artifact_id, version_id }) => (
        <File key={version_id} task={task} artifact={artifact_id} version={version_id} />
      ))}
    </div>
  );

function File(pin: { task: string; artifact: string; version: string }) {
  const title = useRead("task.file", pin, EVERY_ACCOUNT).data?.title ?? shortId(pin.artifact);
  const run = async () => save(await request("task.cat", pin, EVERY_ACCOUNT), title);
  return <Action label={title} icon={Download} run={run} />;
}
