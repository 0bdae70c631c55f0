import { plural } from "../../domain/text.ts";
import { command, type Group, text } from "../command.ts";
import { exec } from "./exec.ts";
import { list, runNamed, show } from "./read.ts";

const start = command({
  summary: "Open a run. Writes join it while TOKENRIP_RUN_ID holds its id.",
  example: "export TOKENRIP_RUN_ID=$(rip run start --label demo | jq -r .data.run_id)",
  flags: { label: text("text", "What the run is for.") },
  run: ({ flags, client }) => client.call("run.start", flags),
  text: ({ run_id }) => `Started a run. To write in it:\n  export TOKENRIP_RUN_ID=${run_id}`,
});

const end = command({
  summary: "Close a run, so that no more writes can join it.",
  example: "rip run end && unset TOKENRIP_RUN_ID",
  args: ["id?"],
  run: ({ args, client }) => client.call("run.end", { run: runNamed(args.id) }),
  text: ({ run_id }) => `Ended run ${run_id}`,
});

const cancel = command({
  summary: "Stop a run and the open runs inside it from writing any more. What they wrote stays.",
  example: "rip run cancel <id> --reason 'It is stuck in a loop'",
  args: ["id?"],
  flags: { reason: text("text", "Why.") },
  run: ({ args, flags, client }) => client.call("run.cancel", { run: runNamed(args.id), ...flags }),
  text: ({ run_id, cancelled: [, ...inside] }) =>
    `Cancelled run ${run_id}${inside.length > 0 ? `, and ${plural(inside.length, "run")} inside it` : ""}`,
});

export const run: Group = { start, exec, end, cancel, list, show };
