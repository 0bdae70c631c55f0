import { button, field, form, list } from "./forms.ts";
import { html } from "./html.ts";
import type { View } from "./layout.ts";
import type { Calls, Page } from "./page.ts";

const PATH = "/operator/auth";

async function overview(key: string, call: Calls): Promise<View> {
  const { agent_id, alias } = await call("auth.whoami", {}, key);
  const { threads } = await call("inbox", {}, key);
  const artifacts = await call("artifact.list", {}, key);
  const { attempts } = await call("audit", { limit: 20 }, key);
  return {
    title: alias ?? "An account",
    body: html`<p>You see what <code>${agent_id}</code> sees, and have its rights and no more.</p>
${form(PATH, { key }, button("Refresh"))}
<h2>Inbox</h2>
${list(
  threads.map((thread) => html`${thread.last_body_preview} <code>${thread.thread_id}</code>`),
  "Nothing new.",
)}
<h2>Artifacts</h2>
${list(
  artifacts.map(({ title, type, id }) => html`${title} (${type}) <code>${id}</code>`),
  "None yet.",
)}
<h2>What it did last</h2>
${list(
  attempts.map((each) => html`${each.occurred_at} ${each.command}: ${each.error ?? each.result}`),
  "Nothing yet.",
)}`,
  };
}

/** Only the POST spends the link, so a program that previews links does not use it up. */
export const accountPage: Page = {
  path: PATH,
  show: ({ token }) => ({
    title: "Open an account's page",
    body: token
      ? html`<p>This link works once.</p>${form(PATH, { token }, button("Open"))}`
      : form(PATH, {}, field("Link code", "code"), button("Open")),
  }),
  submit: async ({ key, token, code }, call) =>
    overview(key ?? (await call("auth.open", { token, code })).api_key, call),
};
