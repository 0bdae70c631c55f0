import { manifest as scouting } from "../mount/scene.ts";

const PLAN = `# March order

Order 1,200 units from Northwind, to arrive within six weeks.

Ask for samples first.
`;

const manifest = {
  ...scouting,
  display: { displayName: "Scout", tagline: "Finds and checks suppliers" },
  connectionBindings: [{ name: "shop", purpose: "Orders", required: false }],
};

/** A run of `scout`'s that revises a plan, moves a lead on, and is refused once. */
export async function reviewRun(scout, writer) {
  const publish = (type, title, rest) => scout.ok("artifact.publish", { type, title, ...rest });
  const plan = await publish("markdown", "March order", { content: PLAN });
  const schema = [
    { name: "supplier", type: "text" },
    { name: "stage", type: "text" },
  ];
  const offers = await publish("table", "Suppliers", { schema });
  const rows = [{ supplier: "Contoso", stage: "quoted" }];
  const [row] = await scout.ok("table.append", { artifact: offers.id, rows });
  const terms = { type: "text", title: "Terms", content: "Net 30.", visibility: "public" };
  const theirs = await writer.ok("artifact.publish", terms);

  const { run_id: run } = await scout.ok("run.start", { label: "Review the March order" });
  const content = PLAN.replace("Northwind", "Contoso").replace("six", "three");
  await scout.ok("artifact.update", { artifact: plan.id, content }, { run });
  await scout.ok("table.update", { artifact: offers.id, row: row.id, data: { stage: "won" } }, { run });
  await scout.refused("FORBIDDEN", "artifact.update", { artifact: theirs.id, content: "Net 60." }, { run });
  await scout.ok("run.end", { run, exit_code: 0 });
  return { run, plan: plan.id, offers: offers.id };
}

/** A drifted mount of `scout`'s that may call `baseUrl`, with rows, memory, and a task in each column. */
export async function busyMount(scout, baseUrl) {
  await scout.ok("artifact.publish", { type: "markdown", title: "Soul", content: "Look.", alias: "soul" });
  await scout.ok("agent.publish", { manifest });
  await scout.ok("connection.create", { name: "shop", baseUrl, authType: "bearer", secret: "t0ps3cret" });
  const { id: mount, contextArtifactPublicId: context } = await scout.ok("agent.mount", {
    imprintSlug: "scout",
    contextMd: "We buy in Europe.\n\nThe budget is 6,000 a month.\n",
    connectionBindings: { shop: "shop" },
  });
  await scout.ok("agent.load", { mount });
  const rows = ["Contoso", "Fabrikam"].map((title, index) => ({ title, score: 9 - index, status: "new" }));
  await scout.ok("agent.table-append", { mount, table: "leads", rows });
  await scout.ok("agent.publish", {
    manifest: { ...manifest, display: { ...manifest.display, description: "It asks first." } },
  });

  const create = async (instructions, rest) =>
    (await scout.ok("task.create", { mount, instructions, ...rest })).id;
  async function work(instructions, rest) {
    const task = await create(instructions, rest);
    return { task, run: (await scout.ok("task.claim", { task, lease: 3600 })).run_id };
  }
  const done = await work("Compare the three offers\n\nWeigh price against lead time.", {
    acceptance: ["It names one supplier"],
    inputs: ["soul"],
  });
  const usage = { input_tokens: 18_400, output_tokens: 2100, cost_usd: 0.09 };
  await scout.ok("task.complete", {
    ...done,
    usage,
    result: "**Contoso** costs 8% more, and arrives in time.",
  });
  const asked = await work("Book the freight");
  await scout.ok("task.ask", { ...asked, question: "By sea, or by air for 900 more?" });
  await work("Check Contoso's certificates");
  await create("Draft the April order");
  const propose = async (body) =>
    (await scout.ok("propose", { mount, bind: "shop", args: { method: "POST", path: "/orders", body } })).id;
  return { mount, context, done: done.task, asked: asked.task, propose };
}
