import Type from "typebox";
import { columnsOf } from "../../domain/agent/manifest.ts";
import { INLINE_BYTES } from "../../domain/artifact/content.ts";
import { invalid, refuse } from "../../domain/errors.ts";
import { shaped } from "../../domain/problems.ts";
import { JsonObject } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { slotsIn } from "../../domain/table/draft.ts";
import { declaredOnly, fitted, identityOf } from "../../domain/tool/cells.ts";
import { ItemSeen } from "../../domain/tool/events.ts";
import { workflowTable } from "../../readmodels/mount/table-lookup.ts";
import { holdersOf } from "../../readmodels/table/lookup.ts";
import { storeText } from "../artifact/store.ts";
import { appendToWorkflowTable } from "../mount/workflow.ts";
import type { Deciding } from "../operation.ts";
import type { Bound } from "./binding.ts";
import { keepFile, outputOf } from "./record.ts";
import { itemFingerprint, seenAmong } from "./seen.ts";

const Rows = Type.Object({ rows: Type.Array(JsonObject) });

/** `{rows: […]}` is a row for each new item, and any other payload is one item. A feed takes only the first form. */
export async function takeIn(bound: Bound, payload: JsonObject, scope: Deciding) {
  const { mount, tool } = bound;
  const listed = "rows" in payload || tool.kind.startsWith("feed-");
  const given = listed ? shaped(Rows, payload, "payload").rows : [payload];
  assertWithin(scope.settings.limits, "rowsPerAppend", given.length, ["payload", "rows"]);
  const output = outputOf(bound);
  if (!output) return keepWhole(bound, payload, scope);

  const { slug } = output;
  const schema = columnsOf(output);
  const implied =
    tool.kind === "email-inbound" ? fitted({ direction: "inbound", status: "received" }, schema) : {};
  const items = given.map((row, index) => {
    const path = listed ? ["payload", "rows", index] : ["payload"];
    const cells = declaredOnly(row, schema);
    if (Object.keys(cells).length === 0)
      throw invalid(path, `has none of the columns ${schema.map(({ name }) => name).join(", ")}`);
    const fingerprint = itemFingerprint(bound, identityOf(row, schema), scope.secrets);
    return { path, fingerprint, data: { ...implied, ...cells } };
  });

  const slotsOf = (data: JsonObject) => slotsIn(schema, data).map(({ slot }) => slot);
  const table = await workflowTable(mount, slug, scope.world);
  const holders = table
    ? await holdersOf(
        scope.world,
        table,
        items.map(({ data }) => data),
      )
    : [];
  const taken = await seenAmong(
    items.map(({ fingerprint }) => fingerprint),
    scope.world,
  );
  for (const slot of holders.flatMap(({ data }) => slotsOf(data))) taken.add(slot);
  const fresh = items.filter(({ fingerprint, data }) => {
    const marks = [fingerprint, ...slotsOf(data)];
    if (marks.some((mark) => taken.has(mark))) return false;
    for (const mark of marks) taken.add(mark);
    return true;
  });

  const appending = {
    rows: fresh.map(({ data }) => data),
    pathOf: (index: number) => fresh[index]?.path ?? [],
  };
  const { events, rowIds } = await appendToWorkflowTable(mount, slug, appending, scope);
  return {
    events: [...events, ...fresh.map(({ fingerprint }) => ItemSeen.of({ fingerprint, mountId: mount.id }))],
    rowIds,
    duplicates: items.length - fresh.length,
    artifactId: null,
  };
}

/** With no table to take it, a result is an artifact. Only a small one can be made without a blob, in a decision. */
async function keepWhole({ mount, tool }: Bound, payload: JsonObject, scope: Deciding) {
  if (jsonBytes(payload) > INLINE_BYTES)
    throw refuse(
      "TOOL_HAS_NO_TABLE",
      `${tool.bind} has no table, and so takes ${INLINE_BYTES} bytes at most.`,
    );
  const content = await storeText("payload", JSON.stringify(payload), scope);
  const file = { title: `Result of ${tool.bind}`, held: { type: "json" as const, content } };
  return { ...keepFile(mount, file, scope.mint), rowIds: [], duplicates: 0 };
}
