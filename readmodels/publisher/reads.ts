import sql from "sql-template-tag";
import Type from "typebox";
import { PUBLISHER_STATUSES, type Publisher } from "../../domain/publisher/state.ts";
import { Fields, PageSize, Uuid } from "../../domain/schema.ts";
import { read } from "../operation.ts";
import { andIf } from "../scope.ts";
import { TeamReference, teamIdsOf } from "../team/subject.ts";
import { ownPublisher } from "./subject.ts";
import { publishers } from "./tables.ts";
import { PublisherView, publisherView } from "./view.ts";

const show = read({
  name: "publisher.show",
  summary: "Show your publisher application, or else that of one of your teams.",
  routes: ["GET /v0/publishers/me"],
  access: "account",
  input: Fields({ teamSlug: Type.Optional(TeamReference) }),
  output: PublisherView,
  async handle({ teamSlug }, scope) {
    const { accountId } = scope.caller;
    const [nearest] = teamSlug
      ? []
      : await scope.world.query<Publisher>(sql`
          select ${publishers.fields} from publishers
          where account_id = ${accountId} or team_id = any(array${teamIdsOf(accountId)})
          order by account_id nulls last, id
          limit 1`);
    return publisherView(nearest ?? (await ownPublisher(teamSlug, scope)));
  },
});

const list = read({
  name: "admin.publisher.list",
  summary: "List publishers, oldest first.",
  routes: ["GET /v0/admin/publishers"],
  access: "admin",
  input: Fields({
    status: Type.Optional(Type.Enum(PUBLISHER_STATUSES)),
    after: Type.Optional(Uuid),
    limit: PageSize(100, 500),
  }),
  output: Type.Array(PublisherView),
  async handle({ status, after, limit = 100 }, { world }) {
    const found = await world.query<Publisher>(sql`
      select ${publishers.fields} from publishers
      where true ${andIf(status, sql`status = ${status}`)} ${andIf(after, sql`id > ${after}`)}
      order by id
      limit ${limit}`);
    return found.map(publisherView);
  },
});

export const publisherReads = [show, list];
