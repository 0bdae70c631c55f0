/** The tools that the Tokenrip service has under another name than their operation's. */
const TOKENRIP_NAMES: Record<string, string> = {
  "agent.end": "agent_session_end",
  "agent.table-append": "mount_table_append",
  "agent.table-by-tag": "mount_table_by_tag",
  "agent.table-latest": "mount_table_latest",
  "agent.table-list": "mount_table_list",
  "agent.table-patch": "mount_table_patch",
  "agent.table-rows": "mount_table_rows",
};

/** The first words of operations that belong to the toolset of another. */
const FILED_UNDER: Record<string, string> = {
  audit: "run",
  auth: "account",
  contacts: "account",
  cred: "connection",
  explain: "run",
  folder: "artifact",
  inbox: "thread",
  message: "thread",
  msg: "thread",
  notify: "webhook",
  publisher: "agent",
  replay: "run",
  row: "table",
  share: "artifact",
  undo: "run",
  version: "artifact",
};

/** The operations of daily work. Some clients take no more than 40 tools, and each one costs context. */
export const DAILY = [
  "auth.whoami",
  "inbox",
  "inbox.clear",
  "search",
  "msg.send",
  "msg.list",
  "thread.get",
  "thread.close",
  "artifact.publish",
  "artifact.update",
  "artifact.list",
  "artifact.get",
  "artifact.read",
  "artifact.cat",
  "table.rows",
  "table.append",
  "table.update",
  "agent.mounts",
  "agent.load",
  "agent.record",
  "agent.rewrite-artifact",
  "agent.tool-execute",
  "agent.tool-submit",
  "agent.theme.upsert",
  "agent.end",
  "run.start",
  "run.end",
  "audit",
  "explain",
];

export const toolNameOf = (operation: string) => TOKENRIP_NAMES[operation] ?? operation.replace(/[.-]/g, "_");

export function toolsetOf(operation: string): string {
  const [first = operation] = operation.split(".");
  return FILED_UNDER[first] ?? first;
}
