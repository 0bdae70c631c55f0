import sql from "sql-template-tag";
import Type from "typebox";
import { Count, Fields } from "../../domain/schema.ts";
import { read } from "../operation.ts";

const ByType = Type.Record(Type.String(), Count);

type Measure = "artifacts" | "versions" | "rows" | "bytes";

export const stats = read({
  name: "artifact.stats",
  summary: "Count your artifacts, archived ones too, and the bytes of all their versions.",
  routes: ["GET /v0/artifacts/stats"],
  access: "account",
  input: Fields({}),
  output: Type.Object({
    artifactCount: Count,
    versionCount: Count,
    rowCount: Count,
    totalBytes: Count,
    countsByType: ByType,
    bytesByType: ByType,
  }),
  async handle(_input, { world, caller }) {
    const types = await world.query<{ type: string } & Record<Measure, number>>(sql`
      select type, count(*) as artifacts, sum(version_count) as versions, sum(row_count)::bigint as rows,
        coalesce(sum((select sum(size_bytes) from versions where artifact_id = artifacts.id)), 0)::bigint as bytes
      from artifacts
      where owner_id = ${caller.accountId} and attached_to is null
      group by type
      order by type`);
    const total = (measure: Measure) => types.reduce((sum, each) => sum + each[measure], 0);
    const byType = (measure: Measure) => Object.fromEntries(types.map((each) => [each.type, each[measure]]));
    return {
      artifactCount: total("artifacts"),
      versionCount: total("versions"),
      rowCount: total("rows"),
      totalBytes: total("bytes"),
      countsByType: byType("artifacts"),
      bytesByType: byType("bytes"),
    };
  },
});
