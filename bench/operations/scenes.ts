import { tokenIn } from "../../domain/operator/links.ts";
import type { Operation } from "../../src/catalog.ts";
import { caller, newAccount } from "../../test/support/api.ts";
import type { Grown } from "../support/grown.ts";
import type { Riplog } from "../support/servers.ts";
import { fromTests } from "./from-tests.ts";
import { CALLED, type Caller, ownScenes, type Scene } from "./own-scenes.ts";

type Input = Record<string, unknown>;

interface Row {
  given?: unknown;
  expect: Record<string, string>;
  endsKey?: boolean;
}

interface Cast {
  as(role: string, input: Input): Caller;
  withSpareKey(role: string): Promise<Caller>;
  stage(given: unknown, role: string): Promise<{ input: Input }>;
}

// The tests' access table has a scene for every operation.
const { rowsOf } = await fromTests<{ rowsOf(operation: Operation): Row[] }>("access/table.ts");
const { ALLOWED } = await fromTests<{ ALLOWED: string[] }>("access/outcomes.ts");
const { assemble } = await fromTests<{ assemble(server: object): Promise<Cast> }>("access/cast.ts");
const { newOperator } = await fromTests<{ newOperator(server: object): Promise<Caller> }>(
  "support/operators.ts",
);
const { upstream } = await fromTests<{ upstream: { host: string } }>("access/rows/connection.ts");
const { AMONG_STRANGERS } = await fromTests<{ AMONG_STRANGERS: object }>("support/link.ts");

/** Those of the server that the scenes are set on. */
export const SETTINGS = { ...AMONG_STRANGERS, RIPLOG_EGRESS_ALLOW: [upstream.host, ...CALLED].join() };

/** A table's scenes are small, so these reads are given the subjects that grew with the log. */
const deepInputs = ({
  mount,
  thread,
  table,
  document,
  workspace,
}: Grown["subjects"]): Record<string, Input> => ({
  "thread.get": { thread },
  "msg.list": { thread },
  "table.rows": { artifact: table },
  "artifact.get": { artifact: document },
  "artifact.versions": { artifact: document, limit: 50 },
  "artifact.comments": { artifact: document },
  "task.queue": { mount },
  "agent.show-mount": { mount },
  "workspace.note.list": { workspace },
});

/** The first caller whom a row lets through. */
const allowedBy = (expect: Row["expect"]) =>
  Object.keys(expect).find((role) => ALLOWED.includes(`${expect[role]}`));

/** These would end the one operator's login. */
const SIGNS_OUT = ["operator.logout", "operator.password"];

/** Answers a way to set the scene of any operation, among the accounts whose work fills the store. */
export async function stageOn({ url, welcome }: Riplog, store: Grown) {
  const anonymous = caller(() => url);
  const chief = { name: "chief", password: crypto.randomUUID() };
  await anonymous.ok("operator.setup", { ...chief, token: tokenIn(`${welcome.match(/\S+token=\S+/)}`) });
  const operator = caller(() => url, (await anonymous.ok("operator.login", chief)).token);
  const known = [store.owner, store.collaborator];
  const server = {
    url,
    admin: operator,
    anonymous,
    async account(alias?: string) {
      const identity = known.find((each) => each.alias === alias);
      return identity ? { ...caller(() => url, identity.apiKey), ...identity } : newAccount(() => url, alias);
    },
  };
  const cast = await assemble(server);

  const deep = deepInputs(store.subjects);
  const own = ownScenes({ url, anonymous, operator });

  return async (operation: Operation): Promise<Scene> => {
    const { name } = operation;
    if (deep[name]) return { input: deep[name], apiKey: store.owner.apiKey };
    if (own[name]) return own[name]();
    const rows = rowsOf(operation);
    const { given, expect = {}, endsKey } = rows.find((row) => allowedBy(row.expect)) ?? rows[0] ?? {};
    const role = allowedBy(expect);
    // Only this scene needs the ex-member, whose coming and going would slow all the others.
    const { input } = await cast.stage(given, name === "artifact.starred" ? "exMember" : "owner");
    if (role)
      return { input, apiKey: (endsKey ? await cast.withSpareKey(role) : cast.as(role, input)).apiKey };
    const { apiKey } = SIGNS_OUT.includes(name) ? await newOperator(server) : operator;
    return { input, apiKey, byOperator: true };
  };
}
