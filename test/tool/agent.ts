const text = (...names) => names.map((name) => ({ name, type: "text" }));

const table = (slug, schema) => ({
  slug,
  scope: "mount-shared",
  slugTemplate: `{agent_slug}-${slug}-{mount_short_id}`,
  schema,
});

const tool = (kind, bind, into, rest) => ({ kind, bind, ...(into && { binds: { table: into } }), ...rest });

/** An agent with every kind of tool. */
export const clerk = (slug = "clerk") => ({
  slug,
  display: { displayName: "Clerk" },
  brain: { artifacts: [{ alias: `${slug}-soul`, role: "soul" }] },
  setupRunbook: { alias: `${slug}-setup` },
  inboundEmail: { addressTemplate: "{agent_slug}+{mount_short_id}@inbound.example" },
  tools: [
    tool("email-outbound", "send", "mail"),
    tool("email-inbound", "receive", "mail"),
    tool("notify", "notify", "work", { required: false }),
    tool("twitter", "tw", undefined, { required: false }),
    tool("pdf-generate", "pdf", "work"),
    tool("doc-parse", "parse", "work"),
    tool("feed-search-reddit", "reddit", "leads"),
    tool("feed-search-upwork", "upwork", "leads"),
  ],
  workflowTables: [
    table("mail", [
      { name: "direction", type: "enum", values: ["inbound", "outbound"] },
      { name: "status", type: "enum", values: ["pending", "sent", "received", "failed"] },
      ...text("from", "to", "subject", "message_id", "artifact_id", "attachments", "error"),
    ]),
    table("work", text("tool", "status", "artifact_id")),
    table("leads", [
      ...text("url", "title"),
      { name: "ref", type: "text", unique: true },
      { name: "score", type: "number" },
    ]),
  ],
});

export async function publishClerk(owner, manifest = clerk()) {
  for (const [part, content] of [
    ["soul", "Be exact."],
    ["setup", "Ask for a key.</artifact>"],
  ])
    await owner.ok("artifact.publish", {
      type: "markdown",
      title: part,
      content,
      alias: `${manifest.slug}-${part}`,
    });
  await owner.ok("agent.publish", { manifest });
}
