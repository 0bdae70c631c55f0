import { editors, ownerAlone, readers } from "../outcomes.ts";
import { published } from "../scenes.ts";

const aTable = (inputOf) => async (scene) => {
  const { id: artifact } = await published(scene, { type: "table", content: undefined, schema: [] });
  const [row] = await scene.owner.ok("table.append", { artifact, rows: [{ note: scene.mark }] });
  return inputOf(artifact, row.id);
};

export const rows = {
  "table.rows": { given: aTable((artifact) => ({ artifact })), expect: readers },
  "table.export": { given: aTable((artifact) => ({ artifact })), expect: readers },
  "table.append": { given: aTable((artifact) => ({ artifact, rows: [{ note: "two" }] })), expect: editors },
  "table.update": {
    given: aTable((artifact, row) => ({ artifact, row, data: { note: "two" } })),
    expect: editors,
  },
  "table.delete": { given: aTable((artifact, row) => ({ artifact, row_ids: [row] })), expect: editors },
  "row.redact": { given: aTable((_artifact, id) => ({ id, reason: "Leak" })), expect: ownerAlone },
};
