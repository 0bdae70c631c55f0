import type { Group } from "./command.ts";

/** Each area is evaluated only when one of its commands is run. */
export const tree: Group = {
  serve: { summary: "Run the server.", load: async () => (await import("./serve.ts")).serve },
  account: {
    summary: "Make, switch and move accounts.",
    load: async () => (await import("./account/account.ts")).account,
  },
  auth: {
    summary: "Manage your profile, keys and logins.",
    load: async () => (await import("./account/auth.ts")).auth,
  },
  operator: {
    summary: "Supervise accounts, as a person.",
    load: async () => (await import("./operator/index.ts")).operator,
  },
  "operator-link": {
    summary: "Print a link and a code for this account's operator.",
    load: async () => (await import("./operator/operator-link.ts")).operatorLink,
  },
  contacts: {
    summary: "Give names to other accounts.",
    load: async () => (await import("./contact/index.ts")).contacts,
  },
  config: {
    summary: "Show and change this CLI's settings.",
    load: async () => (await import("./config/index.ts")).config,
  },
  doctor: {
    summary: "Find out what is wrong, and how to fix it.",
    load: async () => (await import("./doctor/index.ts")).doctor,
  },
  tour: {
    summary: "Learn the basics in five steps.",
    load: async () => (await import("./tour/index.ts")).tour,
  },
  artifact: {
    summary: "Publish, upload, read, share and delete content.",
    aliases: ["art"],
    load: async () => (await import("./artifact/index.ts")).artifact,
  },
  connection: {
    summary: "Let mounts call APIs without seeing their secrets.",
    load: async () => (await import("./connection/index.ts")).connection,
  },
  cred: {
    summary: "Store the credentials of tools.",
    load: async () => (await import("./credential/index.ts")).cred,
  },
  folder: {
    summary: "Group your artifacts, or a team's.",
    load: async () => (await import("./folder/index.ts")).folder,
  },
  table: {
    summary: "Add, query, change and delete a table's rows.",
    load: async () => (await import("./table/index.ts")).table,
  },
  msg: { summary: "Send and read messages.", load: async () => (await import("./thread/msg.ts")).msg },
  thread: {
    summary: "Open, read, share and close conversations.",
    load: async () => (await import("./thread/thread.ts")).thread,
  },
  inbox: {
    summary: "See, wait for and clear what is new for you.",
    load: async () => (await import("./inbox/index.ts")).inbox,
  },
  watch: {
    summary: "Follow what happens, as it does.",
    load: async () => (await import("./watch/index.ts")).watch,
  },
  webhook: {
    summary: "Have a URL called when there is news.",
    load: async () => (await import("./webhook/index.ts")).webhook,
  },
  notify: { summary: "Test your webhooks.", load: async () => (await import("./webhook/index.ts")).notify },
  search: {
    summary: "Search the text of artifacts and messages.",
    load: async () => (await import("./search.ts")).search,
  },
  team: {
    summary: "Work with other accounts as a team.",
    load: async () => (await import("./team/index.ts")).team,
  },
  share: { summary: "Revoke share links.", load: async () => (await import("./share/index.ts")).share },
  agent: {
    summary: "Publish, mount and load agents, and work with their memory.",
    load: async () => (await import("./agent/index.ts")).agent,
  },
  task: {
    summary: "Hand work to a mount, follow it, and do it.",
    load: async () => (await import("./task/index.ts")).task,
  },
  schedule: {
    summary: "See and steer the tasks that recur.",
    load: async () => (await import("./schedule/index.ts")).schedule,
  },
  worker: {
    summary: "Do a mount's tasks with a program of your own.",
    load: async () => (await import("./worker/index.ts")).worker,
  },
  test: {
    summary: "Check what a mount makes of a scenario.",
    load: async () => (await import("./scenario/index.ts")).test,
  },
  usage: {
    summary: "Sum what your mounts have used.",
    load: async () => (await import("./task/usage.ts")).usage,
  },
  mount: {
    summary: "Inspect a mount, to write a surface for it.",
    load: async () => (await import("./surface/index.ts")).mount,
  },
  surface: {
    summary: "Publish pages with which people see and edit your data.",
    load: async () => (await import("./surface/index.ts")).surface,
  },
  workspace: {
    summary: "Keep notes and artifacts together, with members.",
    aliases: ["ws"],
    load: async () => (await import("./workspace/index.ts")).workspace,
  },
  publisher: {
    summary: "Apply to list your agents for everybody.",
    load: async () => (await import("./publisher/index.ts")).publisher,
  },
  admin: {
    summary: "Oversee publishers and agents.",
    load: async () => (await import("./admin/index.ts")).admin,
  },
  redact: {
    summary: "Erase something that should not have been written.",
    load: async () => (await import("./redact.ts")).redact,
  },
  mcp: {
    summary: "Serve these commands as tools to an MCP client.",
    load: async () => (await import("./mcp/index.ts")).mcp,
  },
  run: {
    summary: "Group writes into units of work, and see how they went.",
    load: async () => (await import("./run/index.ts")).run,
  },
  audit: { summary: "List what was attempted.", load: async () => (await import("./audit/audit.ts")).audit },
  replay: {
    summary: "Show what a run did, step by step.",
    load: async () => (await import("./replay/index.ts")).replay,
  },
  undo: { summary: "Take back what a run did.", load: async () => (await import("./undo/index.ts")).undo },
  explain: {
    summary: "Say what blocks an action.",
    load: async () => (await import("./audit/explain.ts")).explain,
  },
  status: {
    summary: "Show your mounts, and how the server is keeping up.",
    load: async () => (await import("./status/index.ts")).status,
  },
  rebaseline: {
    summary: "Accept the present version of a mount's agent.",
    load: async () => (await import("./status/index.ts")).rebaseline,
  },
  policy: {
    summary: "Show and set what a mount may do unasked.",
    load: async () => (await import("./policy/index.ts")).policy,
  },
  propose: {
    summary: "Put a call before an operator.",
    load: async () => (await import("./approval/index.ts")).propose,
  },
  candidates: {
    summary: "List the proposals that are waiting.",
    load: async () => (await import("./approval/index.ts")).candidates,
  },
  approval: {
    summary: "Read, decide and wait for proposals.",
    load: async () => (await import("./approval/index.ts")).approval,
  },
  "clear-proposal": {
    summary: "Withdraw a proposal.",
    load: async () => (await import("./approval/index.ts")).clearProposal,
  },
  breakers: {
    summary: "List the breakers that are open.",
    load: async () => (await import("./breaker/index.ts")).breakers,
  },
  "open-breaker": {
    summary: "Stop an account, a mount or a thread.",
    load: async () => (await import("./breaker/index.ts")).openBreaker,
  },
  "clear-breaker": {
    summary: "Close a breaker.",
    load: async () => (await import("./breaker/index.ts")).clearBreaker,
  },
  request: {
    summary: "Finish writes whose outcome is unknown.",
    load: async () => (await import("./request.ts")).request,
  },
  backup: {
    summary: "Back the store up, or restore it.",
    load: async () => (await import("./backup/index.ts")).backup,
  },
  "master-key": {
    summary: "Rotate the key that guards the store's secrets.",
    load: async () => (await import("./backup/index.ts")).masterKey,
  },
  log: { summary: "Verify or export the log.", load: async () => (await import("./maintenance.ts")).log },
  projections: {
    summary: "Rebuild or verify the read models.",
    load: async () => (await import("./maintenance.ts")).projections,
  },
  schema: {
    summary: "Print the JSON Schemas of commands and events.",
    load: async () => (await import("./schema/index.ts")).schema,
  },
  completion: {
    summary: "Set up completions for bash, zsh or fish.",
    load: async () => (await import("./completion/index.ts")).completion(tree),
  },
};
