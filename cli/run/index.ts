import { refuse } from "../../domain/errors.ts";
import { command, type Group, text } from "../command.ts";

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
  run({ args: { id = process.env.TOKENRIP_RUN_ID }, client }) {
    if (!id) throw refuse("USAGE", "Give the run's id, or set TOKENRIP_RUN_ID.");
    return client.call("run.end", { run: id });
  },
  text: ({ run_id }) => `Ended run ${run_id}`,
});

export const run: Group = { start, end };
