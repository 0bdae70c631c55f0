// Scenes for the operations whose row in the access table lets nobody through, or reaches into the server's process.
import { randomUUID } from "node:crypto";
import { type caller, newAccount } from "../../test/support/api.ts";
import { fromTests } from "./from-tests.ts";

export type Caller = ReturnType<typeof caller>;

/** A call that is ready to be made. */
export interface Scene {
  input: Record<string, unknown>;
  apiKey?: string;
  byOperator?: true;
}

interface Stage {
  url: string;
  anonymous: Caller;
  /** An admin. */
  operator: Caller;
}

const { receiver } = await fromTests<{ receiver(status: number): Promise<{ url: string }> }>(
  "support/receiver.ts",
);
const { publishClerk } = await fromTests<{ publishClerk(owner: Caller): Promise<unknown> }>("tool/agent.ts");
const { standIn, reply } = await fromTests<{
  standIn(): Promise<{ url: string; will(reply: unknown): void }>;
  reply(status: number, body: object): unknown;
}>("tool/stand-ins.ts");

const [hook, postmark] = await Promise.all([receiver(200), standIn()]);

/** The hosts that these scenes have the server call. */
export const CALLED = [hook, postmark].map(({ url }) => new URL(url).host);

/** Each scene has an account of its own, which keeps its deliveries and dates out of other calls. */
export function ownScenes({ url, anonymous, operator }: Stage): Record<string, () => Promise<Scene>> {
  const account = () => newAccount(() => url);
  const byOperator = (input: Scene["input"]): Scene => ({ input, apiKey: operator.apiKey, byOperator: true });

  async function aWebhook() {
    const { ok, apiKey } = await account();
    return { input: { webhook: (await ok("webhook.add", { url: hook.url })).id }, apiKey };
  }

  async function aMount() {
    const owner = await account();
    await operator.ok("operator.bind", { code: (await owner.ok("auth.link-code")).code });
    await publishClerk(owner);
    const fields = { postmark_api_key: "key", from: "clerk@example.com", api_url: postmark.url };
    await owner.ok("cred.set", { kind: "email-outbound", fields });
    return { ...owner, mount: (await owner.ok("agent.mount", { imprintSlug: "clerk" })).id };
  }

  async function aSchedule({ paused }: { paused: boolean }) {
    const { ok, apiKey, mount } = await aMount();
    const { id, proposal_id } = await ok("schedule.create", {
      mount,
      schedule: "daily",
      instructions: "Report.",
    });
    await operator.ok("approval.decide", {
      proposal: `${proposal_id}`,
      decision: "approve",
      expected_revision: 1,
    });
    if (paused) await ok("schedule.pause", { id });
    return { input: { id }, apiKey };
  }

  async function aTaskThatMailed() {
    const { ok, apiKey, mount } = await aMount();
    const { id: task } = await ok("task.create", { mount, instructions: "Write." });
    const { run_id: run } = await ok("task.claim", { task });
    const { sessionToken: token } = await ok("task.load", { task });
    postmark.will(reply(200, { ErrorCode: 0, MessageID: randomUUID() }));
    await ok("agent.tool-execute", {
      token,
      bind: "send",
      args: { to: "lead@example.com", subject: "Hello", body: "Hello" },
    });
    await ok("task.complete", { task });
    return { task, run, apiKey, email: (await ok("task.evidence", { task })).effects[0]?.id };
  }

  return {
    "webhook.add": async () => ({ input: { url: hook.url }, apiKey: (await account()).apiKey }),
    "webhook.list": async () => ({ ...(await aWebhook()), input: {} }),
    "webhook.rm": aWebhook,
    "notify.test": aWebhook,
    "schedule.pause": () => aSchedule({ paused: false }),
    "schedule.resume": () => aSchedule({ paused: true }),
    "task.email": () => aTaskThatMailed().then(({ apiKey, ...input }) => ({ input, apiKey })),
    "task.outcome": () =>
      aTaskThatMailed().then(({ task, run }) => byOperator({ task, run, verdict: "accepted" })),
    async "operator.accept"() {
      const { token } = await operator.ok("operator.invite");
      return { input: { token, name: `person-${randomUUID().slice(0, 8)}`, password: randomUUID() } };
    },
    "operator.bind": async () => byOperator({ code: (await (await account()).ok("auth.link-code")).code }),
    async "oauth.confirm"() {
      const { user_code } = await anonymous.ok("oauth.device", { client_id: "tokenrip-cli" });
      return byOperator({ user_code });
    },
    async "admin.publisher.revoke"() {
      const { id: publisher, ok } = await account();
      await ok("publisher.apply", { displayName: "Labs", contactEmail: "labs@example.com" });
      await operator.ok("admin.publisher.approve", { publisher });
      return byOperator({ publisher });
    },
    async "workspace.note.promote"() {
      const { ok, apiKey } = await account();
      const { id: workspace } = await ok("workspace.create", {
        slug: "ideas",
        maturityStates: ["seed", "tree"],
      });
      const { id: note } = await ok("workspace.note.create", { workspace, title: "Idea" });
      return { input: { workspace, note }, apiKey };
    },
  };
}
