import sql from "sql-template-tag";
import Type from "typebox";
import type { Artifact } from "../../domain/artifact/state.ts";
import { Fields, PageSize, Time, Uuid } from "../../domain/schema.ts";
import { sinceTime } from "../../domain/time.ts";
import { read } from "../operation.ts";
import { andBefore, barePage, cursorAt } from "../paging.ts";
import { andIf } from "../scope.ts";
import { grantedTo } from "./grants.ts";
import { ListedArtifact } from "./list.ts";
import { artifacts } from "./tables.ts";
import { artifactView } from "./view.ts";

export const starred = read({
  name: "artifact.starred",
  summary: "List the artifacts that you have starred and can still read, newest star first.",
  routes: ["GET /v0/artifacts/starred"],
  access: "account",
  input: Fields({
    artifact: Type.Optional(Type.With(Uuid, { description: "Only this one, if you have starred it." })),
    since: Type.Optional(Type.String()),
    cursor: Type.Optional(Type.String()),
    limit: PageSize(100, 1000),
  }),
  output: Type.Array(Type.Object({ ...ListedArtifact.properties, starredAt: Time })),
  async handle({ artifact, since, cursor, limit = 100 }, scope) {
    const { accountId } = scope.caller;
    const starredSince = sinceTime(since, scope.now);
    const found = await scope.world.query<Artifact & { starredAt: string }>(sql`
      select ${artifacts.fields}, starred_at as "starredAt"
      from stars join artifacts on artifacts.id = artifact_id
      where stars.account_id = ${accountId} and archived_at is null
        and (visibility <> 'private' or ${grantedTo(accountId)})
        ${andIf(artifact, sql`artifact_id = ${artifact}`)}
        ${andIf(starredSince, sql`starred_at >= ${starredSince}`)}
        ${andBefore(sql`starred_at, artifact_id`, cursor)}
      order by starred_at desc, artifact_id desc
      limit ${limit + 1}`);
    const views = await Promise.all(
      found.map(async (each) => ({ ...(await artifactView(each, scope)), starredAt: each.starredAt })),
    );
    return barePage(views, limit, ({ starredAt, id }) => cursorAt(starredAt, id));
  },
});
