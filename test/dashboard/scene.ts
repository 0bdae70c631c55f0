import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { newOperator } from "../support/operators.ts";

const REPORT = `Three suppliers can deliver before March. **Northwind** is the cheapest, and the slowest.

## Offers

| Supplier | Unit price | Lead time |
| --- | --- | --- |
| Northwind | 4.10 | 6 weeks |
| Contoso | 4.45 | 3 weeks |
| Fabrikam | 4.80 | 2 weeks |

## Next steps

- [x] Ask for samples
- [ ] Check the certificates

> Prices hold until the end of the quarter.

\`\`\`sql
select supplier, min(price) from offers group by 1;
\`\`\`
`;

const CHART = {
  type: "bar",
  labels: ["Jan", "Feb", "Mar", "Apr", "May", "Jun"],
  series: [
    { name: "Ordered", values: [120, 150, 170, 160, 210, 240] },
    { name: "Delivered", values: [100, 140, 150, 165, 180, 225] },
  ],
  yLabel: "Units",
};

const SCHEMA = [
  { name: "company", type: "text", unique: true },
  { name: "stage", type: "enum", values: ["new", "quoted", "won"] },
  { name: "units", type: "number" },
];

export const lead = (index) => ({
  company: `Company ${index}`,
  stage: SCHEMA[1].values[index % 3],
  units: index * 10,
});

export async function upload(account, title, type, bytes) {
  const body = new FormData();
  body.set("type", "file");
  body.set("title", title);
  body.set("mimeType", type);
  body.set("file", new Blob([bytes], { type }), title);
  return (await account.http("POST", "/v0/artifacts", { body })).data;
}

export function pdfOf(text) {
  const document = new PDFDocument({ size: "A5" }).fontSize(24).text(text);
  document.end();
  return buffer(document);
}

/** An admin with two accounts, `scout` and `writer`, and some of everything that the dashboard shows. */
export async function scene(server) {
  const operator = { ...(await newOperator(server, { admin: true, name: "admin" })), admin: true };
  const scout = await operator.bind(await server.account("scout"));
  const writer = await operator.bind(await server.account("writer"));
  const publish = (type, title, content, rest = {}) =>
    scout.ok("artifact.publish", { type, title, content, ...rest });

  await scout.ok("folder.create", { slug: "research" });
  await scout.ok("team.create", {
    slug: "sourcing",
    name: "Sourcing",
    description: "Finds and checks suppliers.",
  });
  await scout.ok("team.add", { team: "sourcing", agentId: writer.id });
  await scout.ok("contacts.add", { agentId: writer.id, label: "Writer", notes: "Drafts the reports." });
  await scout.ok("auth.update", { is_public: true, description: "Finds suppliers." });

  const table = await publish("table", "Leads", undefined, { schema: SCHEMA, folder: "research" });
  await scout.ok("table.append", {
    artifact: table.id,
    rows: Array.from({ length: 450 }, (_, index) => lead(index + 1)),
  });
  const code = await publish(
    "code",
    "rank.py",
    'def rank(offers):\n    # Cheapest first.\n    return sorted(offers, key=lambda offer: offer["price"])[:3]\n',
  );
  const json = await publish(
    "json",
    "Settings",
    '{"id": 12345678901234567890, "regions": ["eu", "us"], "strict": true}',
  );
  const csv = await publish(
    "csv",
    "Offers",
    "supplier,price\nNorthwind,4.10\nFabrikam,10.80\nContoso,4.45\n",
  );
  const chart = await publish("chart", "Orders by month", JSON.stringify(CHART), { star: true });
  const report = await publish("markdown", "Supplier report", REPORT.replace("cheapest", "dearest"), {
    folder: "research",
    teams: ["sourcing"],
  });
  await writer.ok("artifact.update", {
    artifact: report.id,
    content: REPORT,
    description: "Correct the summary",
  });

  const { id: thread } = await writer.ok("thread.create", {
    collaborators: [scout.id],
    metadata: { title: "Which supplier for March?" },
    refs: [{ type: "artifact", target_id: report.id }],
    message: {
      body: "The report is ready. I suggest Northwind: it saves 8% on the order.",
      intent: "propose",
    },
  });
  await scout.ok("msg.send", {
    thread,
    body: "Six weeks would miss the launch. Contoso delivers in three.",
    intent: "counter",
  });
  await operator
    .as(scout)
    .ok("msg.send", { thread, body: "Go with Contoso, and ask them to hold the price.", intent: "accept" });
  await writer.ok("msg.send", { thread, body: "Done. They hold 4.45 until June.", intent: "confirm" });
  return { operator, scout, writer, thread, report, table, code, json, csv, chart };
}
