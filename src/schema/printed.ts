import Type, { type TSchema } from "typebox";
import { Outcome } from "../../domain/scenario/report.ts";
import { Count, JsonObject, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { messageResult } from "../../readmodels/conversation/reads.ts";
import { watch } from "../../readmodels/task/show.ts";

const { Object: Shape, Array: List, Optional, Union } = Type;
const Text = Type.String();
const Flag = Type.Boolean();
const MaybeText = Optional(Nullable(Text));

const Said = Shape({ message: Text });
const DryRun = Shape({ dryRun: Type.Literal(true), action: Text });
const Scaffold = Shape({ slug: Text, path: Text, nextStep: Text });
const Saved = Shape({ file: Text, mimeType: MaybeText, verified: Flag });
const Step = Shape({ step: Nullable(Count), text: Text });
const Awaited = Shape({ ...messageResult.output.properties, timed_out: Optional(Flag) });
const Tested = Shape({ name: Text, report: Text, ...Outcome.properties });
const signedIn = { accountId: Text, alias: MaybeText, apiKey: Text, message: Text };
const link = { url: Text, token: Text, perm: List(Text), exp: Nullable(Count), aud: MaybeText };
const inScope = { kind: Text, message: Text, scope: Optional(Type.Literal("server")) };

/** Where the CLI prints other data than its operation answers, mostly as the Tokenrip CLI's scripts expect it. */
export const printedBy: Partial<Record<string, (data: TSchema) => TSchema>> = {
  "account.create": () => Shape({ ...signedIn, active: Flag, previousAccountId: Optional(Text) }),
  "auth.register": () => Shape({ ...signedIn, registered: Flag }),
  "auth.create-key": () => Shape({ apiKey: Text, message: Text, note: Text }),
  "auth.logout": () => Shape({ revoked: Flag, message: Text }),
  "auth.link": () => Shape({ ...signedIn, identity_file: Text, config_file: Text }),
  "operator.login": () => Shape({ name: Text, kept: Flag, expires_at: Nullable(Time), message: Text }),
  "operator.logout": () => Shape({ revoked: Flag, message: Text }),
  "master-key.rotate": () => Shape({ keyFile: Nullable(Text), formerKeyFile: Nullable(Text) }),
  "contacts.add": () =>
    Shape({ name: Text, agent_id: Text, alias: MaybeText, notes: MaybeText, synced: Flag, message: Text }),
  "contacts.list": () => Type.Record(Text, Shape({ agent_id: Text, alias: MaybeText, notes: MaybeText })),
  "contacts.remove": () => Shape({ name: Text, synced: Flag, message: Text }),
  "artifact.publish": () => DryRun,
  // The second is from `agent mount-context --from-file`.
  "artifact.update": () =>
    Union([DryRun, Shape({ contextArtifact: JsonObject, content: Text, updatedVersion: Count })]),
  "artifact.delete": () => DryRun,
  "artifact.delete-version": () => DryRun,
  "table.append": (rows) => Shape({ rows, count: Count }),
  "agent.fork": () => Scaffold,
  "agent.table-rows": (data) => Shape({ ok: Type.Literal(true), data, nextCursor: MaybeText }),
  "agent.table-by-tag": (data) => Shape({ ok: Type.Literal(true), data }),
  // With `--wait`.
  "task.create": () => watch.output,
  "agent.message": () => Awaited,
  "agent.message-result": () => Awaited,
  "surface.list": (items) => Shape({ items }),
  "surface.revisions": (revisions) => Shape({ revisions }),
  "surface.open": () => Shape({ url: Text }),
  "publisher.show": () => Shape({ status: Type.Literal("none"), message: Text }),
  "cred.set": () => Shape({ ...inScope, fields: List(Text) }),
  "cred.get": () => Union([Shape({ configured: Type.Literal(true) }), Type.Record(Text, Text)]),
  "cred.unset": () => Shape(inScope),
};

/** The data of the commands that are no operation: they work on the user's machine, or make several calls. */
export const printedLocally: Record<string, TSchema> = {
  "account.list": Shape({
    accounts: List(
      Shape({ accountId: Text, alias: MaybeText, current: Flag, origins: List(Text), canSign: Flag }),
    ),
  }),
  "account.use": Shape({ accountId: Text, alias: MaybeText, message: Text }),
  "account.remove": Shape({ agentId: Text, message: Text }),
  "account.export": Shape({ blob: Text, fromAgentId: Text, toAgentId: Text, message: Text }),
  "account.import": Shape({ accountId: Text, alias: MaybeText, message: Text }),
  "auth.login": Shape({ agent_id: Text, alias: MaybeText, api_key: Text, message: Text }),
  "operator-link": Shape({
    url: Nullable(Text),
    code: Text,
    agent_id: Text,
    expires_at: Time,
    link_page: Text,
  }),
  "contacts.resolve": Shape({ name: Text, agent_id: Text }),
  "contacts.sync": Shape({ count: Count, message: Text }),
  "config.show": Shape({
    apiUrl: Text,
    frontendUrl: Text,
    apiKey: Text,
    outputFormat: Text,
    configFile: Text,
  }),
  "config.set-url": Shape({ apiUrl: Text, message: Text }),
  "config.set-key": Said,
  "config.set-output": Said,
  doctor: Shape({
    healthy: Flag,
    checks: List(
      Shape({ check: Text, status: Type.Enum(["ok", "warn", "fail"]), message: Text, fix: MaybeText }),
    ),
  }),
  tour: Step,
  "tour.next": Step,
  "tour.restart": Step,
  "artifact.download": Saved,
  "task.download": Saved,
  "test.run": Tested,
  "test.resume": Tested,
  worker: Shape({ mount_id: Uuid, tasks: Count }),
  "artifact.share": Shape({ ...link, artifactId: Uuid }),
  "thread.share": Shape({ ...link, threadId: Uuid }),
  "team.alias": Shape({ slug: Text, alias: Text }),
  "team.unalias": Shape({ slug: Text, alias: Type.Null() }),
  "agent.starters": List(Shape({ slug: Text, displayName: Text, path: Text })),
  "agent.init": Scaffold,
  "backup.create": Shape({ file: Text, commits: Count, hash: Text, sizeBytes: Count }),
  "backup.restore": Shape({ commits: Count, hash: Text }),
  "request.list": Shape({
    requests: List(Shape({ key: Text, command: Text, origin: Text, account_id: MaybeText, saved_at: Time })),
  }),
};
