import { refuse } from "../../domain/errors.ts";
import { isJsonObject } from "../../domain/json.ts";
import { mountA2a } from "../a2a/index.ts";
import type { Output } from "../client/operations.ts";
import { command, type Group, list, text, toggle } from "../command.ts";
import { connectionPairs, mountConnection, mountGrants } from "../connection/lend.ts";
import { inlineJson, readText } from "../files.ts";
import { required } from "../parse.ts";
import { details } from "../render.ts";
import { mountWorkspace, workspacePairs } from "../workspace/slots.ts";
import { context } from "./context.ts";
import { artifacts, mountDetails, mounts, show } from "./read.ts";

const mount = command({
  summary: "Deploy an agent, for yourself or a team, with a context and a memory of its own.",
  example: "rip agent mount office-hours --team acme --name spring-cohort",
  args: ["slug"],
  flags: {
    team: text("slug", "Share it with a team that you are in."),
    name: text("label", "Needed for a second mount of the same agent."),
    "context-from": text("file", "Markdown to begin its context with, in place of the agent's starter."),
    connection: list("slot=name", "Fill one of the agent's connection slots."),
    workspace: list("slot=workspace", "Fill one of the agent's workspace slots."),
  },
  prints: "text",
  run: async ({ args, flags: { team, name, workspace, connection, "context-from": file }, client }) =>
    client.call("agent.mount", {
      imprintSlug: args.slug,
      teamSlug: team,
      name,
      contextMd: file === undefined ? undefined : await readText(file),
      workspaceBindings: workspacePairs(workspace),
      connectionBindings: connectionPairs(connection),
    }),
  text: (made) => details(`Mounted ${made.imprintSlug}`, mountDetails(made)),
});

const changed = (shown: Output<"agent.mount">) =>
  details(`Mount of ${shown.imprintSlug}`, mountDetails(shown));

const rename = command({
  summary: "Rename a mount. An empty name makes it the default one.",
  example: "rip agent mount-rename office-hours:spring-cohort autumn-cohort",
  args: ["mount", "name"],
  prints: "text",
  run: ({ args, client }) =>
    client.call("agent.mount-rename", { mount: args.mount, name: args.name || null }),
  text: changed,
});

const configure = command({
  summary: "Replace the settings that a mount gives its agent.",
  example: `rip agent mount-config office-hours --imprint-config '{"minutes":20}'`,
  args: ["mount"],
  flags: { "imprint-config": text("json", "An object, or null to clear them.") },
  prints: "text",
  async run({ args, flags, client }) {
    const given = await inlineJson(required(flags["imprint-config"], "imprint-config"), "imprint-config");
    if (given !== null && !isJsonObject(given))
      throw refuse("INVALID_IMPRINT_CONFIG", "--imprint-config must be a JSON object, or null.");
    return client.call("agent.mount-config", { mount: args.mount, imprintConfig: given });
  },
  text: changed,
});

const unmount = command({
  summary: "Erase a mount for good, with its context, its tables and every operator's memory in it.",
  example: "rip agent unmount office-hours:spring-cohort --keep-outputs",
  args: ["mount"],
  flags: { "keep-outputs": toggle("Leave session outputs with their authors, as ordinary artifacts.") },
  prints: "text",
  run: ({ args, flags, client }) =>
    client.call("agent.unmount", { mount: args.mount, keepOutputs: flags["keep-outputs"] }),
  text: ({ id }) => `Unmounted ${id}`,
});

export const mountCommands: Group = {
  mount,
  mounts,
  "show-mount": show,
  "mount-artifacts": artifacts,
  "mount-rename": rename,
  "mount-context": context,
  "mount-config": configure,
  "mount-a2a": mountA2a,
  "mount-grants": mountGrants,
  "mount-connection": mountConnection,
  "mount-workspace": mountWorkspace,
  unmount,
  table: {
    summary: "Read and change the rows of a mount's tables.",
    load: async () => (await import("./table.ts")).table,
  },
};
