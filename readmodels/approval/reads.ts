import sql from "sql-template-tag";
import Type, { type Static } from "typebox";
import { PROPOSAL_STATUSES, type Proposal } from "../../domain/approval/state.ts";
import { PROPOSAL_KIND } from "../../domain/schedule/terms.ts";
import { Fields, Nullable, PageSize, Uuid } from "../../domain/schema.ts";
import { isOverseen, overseenMountSubject } from "../mount/overseen.ts";
import { MountReference } from "../mount/subject.ts";
import { read } from "../operation.ts";
import { cutPage } from "../paging.ts";
import { andIf, type Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { ofColleagues } from "../task/grants.ts";
import { askedMountSubject } from "../task/subject.ts";
import { TimedOut, Wait, waitFor } from "../waiting.ts";
import { ProposalReference, proposalSubject } from "./subject.ts";
import { proposals } from "./tables.ts";
import { ProposalHeading, ProposalView, proposalHeading, proposalView } from "./view.ts";

const paging = {
  mount: Type.Optional(MountReference),
  limit: PageSize(50, 200),
  cursor: Type.Optional(Uuid),
};

const Filter = Fields({
  ...paging,
  status: Type.Optional(Type.Enum(PROPOSAL_STATUSES)),
  run: Type.Optional(Uuid),
});

const Page = Type.Object({ proposals: Type.Array(ProposalHeading), next_cursor: Nullable(Uuid) });

/** A condition on `proposals`: those that the caller sees, given that they see the mount. */
export const isProposedBy = ({ caller: { accountId } }: Scope) =>
  accountId ? sql`proposals.account_id = ${accountId}` : sql`true`;

/** A condition on `proposals` that agrees with `statusOf`. */
export function hasStatus(status: Proposal["status"], now: string) {
  if (status === "pending") return sql`(status = 'pending' and expires_at > ${now})`;
  if (status === "expired") return sql`(status = 'expired' or status = 'pending' and expires_at <= ${now})`;
  return sql`status = ${status}`;
}

/** An account proposes schedules to its colleagues' mounts too, so it may name those. */
const mountNamed = async (reference: string, scope: Scope) =>
  scope.caller.accountId
    ? (await resolve(askedMountSubject, reference, scope)).mount
    : resolve(overseenMountSubject, reference, scope);

async function page({ mount, status, run, cursor, limit = 50 }: Static<typeof Filter>, scope: Scope) {
  const mountId = mount && (await mountNamed(mount, scope)).id;
  const found = await scope.world.query<Proposal>(sql`
    select ${proposals.fields} from proposals join mounts on mounts.id = mount_id
    where (${isOverseen(scope.caller)} or proposals.kind = ${PROPOSAL_KIND} and ${await ofColleagues(scope)})
      and ${isProposedBy(scope)}
      ${andIf(mountId, sql`mount_id = ${mountId}`)}
      ${andIf(run, sql`run_id = ${run}`)}
      ${andIf(status, hasStatus(status ?? "pending", scope.now))}
      ${andIf(cursor, sql`proposals.id < ${cursor}`)}
    order by proposals.id desc
    limit ${limit + 1}`);
  const { page: shown, next_cursor } = cutPage(found, limit, ({ id }) => id);
  return {
    proposals: await Promise.all(shown.map((proposal) => proposalHeading(proposal, scope))),
    next_cursor,
  };
}

const candidates = read({
  name: "candidates",
  summary: "List the proposals that are waiting, newest first. An operator gets those of all their accounts.",
  routes: ["GET /v0/candidates"],
  access: "signed-in",
  input: Fields(paging),
  output: Page,
  handle: (input, scope) => page({ ...input, status: "pending" }, scope),
});

const list = read({
  name: "approval.list",
  summary: "List proposals, open and closed, newest first.",
  routes: ["GET /v0/approvals"],
  access: "signed-in",
  input: Filter,
  output: Page,
  handle: page,
});

const look = async (id: string, scope: Scope) =>
  proposalView(await resolve(proposalSubject, id, scope), scope);

const show = read({
  name: "approval.show",
  summary: "Show the whole of a proposal, and what came of it.",
  routes: ["GET /v0/approvals/:proposal"],
  access: "signed-in",
  input: Fields({ proposal: ProposalReference }),
  output: ProposalView,
  handle: ({ proposal }, scope) => look(proposal, scope),
});

const wait = read({
  name: "approval.wait",
  summary: "Wait until a proposal is closed and, if it was approved, its effect has an outcome.",
  routes: ["GET /v0/approvals/:proposal/wait"],
  access: "signed-in",
  input: Fields({ proposal: ProposalReference, wait: Wait }),
  output: Type.Object({ ...ProposalView.properties, timed_out: TimedOut }),
  async handle({ proposal, wait: seconds = 0 }, scope) {
    const { id, mountId } = await resolve(proposalSubject, proposal, scope);
    const { result, timedOut } = await waitFor(scope, {
      seconds,
      topics: [`mount:${mountId}`],
      look: (renewed) => look(id, renewed),
      ready: ({ status, outcome }) => status !== "pending" && outcome?.status !== "in_flight",
    });
    return { ...result, timed_out: timedOut };
  },
});

export const approvalReads = [candidates, list, show, wait];
