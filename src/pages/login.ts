import { button, type Form, field, form, list, loginFields } from "./forms.ts";
import { type Html, html } from "./html.ts";
import type { View } from "./layout.ts";
import { type Calls, loginIn, type Page, unlessEnded } from "./page.ts";

const welcome = (name?: string): View => ({
  title: "Log in",
  body: html`<h2>As an operator</h2>
${form("/login", {}, loginFields(name))}
<h2>With an account's link code</h2>
<p>It shows what that account can see. <code>rip operator-link</code> prints one.</p>
${form("/operator/auth", {}, field("Link code", "code"), button("Open"))}`,
});

export async function home(login: string, call: Calls, news?: Html): Promise<View> {
  const { name, admin } = await call("operator.whoami", {}, login);
  const { accounts, next_cursor } = await call("operator.accounts", {}, login);
  const act = (act: string, carried: Form, ...parts: Html[]) =>
    form("/login", { login, act, ...carried }, ...parts);
  const rows = accounts.map(
    ({ agent_id: account, alias, bound }) =>
      html`${alias} <code>${account}</code> ${bound ? act("unbind", { account }, button("Unbind")) : "(unbound)"}`,
  );
  return {
    title: `${name}, ${admin ? "admin" : "operator"}`,
    body: html`${news && html`<p role="status">${news}</p>`}
<h2>Accounts that you supervise</h2>
${list(rows, "None yet.")}
${next_cursor && html`<p><code>rip operator accounts</code> lists the rest.</p>`}
${act("bind", {}, field("An account's link code", "code"), button("Bind the account"))}
<h2>Let others in</h2>
${act("code", {}, button("Make a connection code for a new account"))}
${admin && act("invite", {}, button("Invite an operator"))}
<h2>Leave</h2>
${act("logout", {}, button("Log out"))}`,
  };
}

/** Does what the form asks, and says what came of it. */
async function perform({ act, code, account }: Form, login: string, call: Calls): Promise<Html | undefined> {
  switch (act) {
    case "bind": {
      const { alias, agent_id } = await call("operator.bind", { code }, login);
      return html`${alias ?? agent_id} is now bound to you.`;
    }
    case "unbind": {
      const { alias, agent_id } = await call("operator.unbind", { account }, login);
      return html`${alias ?? agent_id} is no longer bound.`;
    }
    case "code":
      return html`Within 10 minutes, have the agent run <code>rip account create --code ${(await call("operator.code", {}, login)).code}</code>`;
    case "invite":
      return html`Send them this link, which works once: <code>${(await call("operator.invite", {}, login)).url}</code>`;
    default:
      return undefined;
  }
}

export const loginPage: Page = {
  path: "/login",
  show: async ({ login, name }, call) =>
    (login && (await home(login, call).catch(unlessEnded))) || welcome(name),
  async submit(given, call) {
    const login = await loginIn(given, call);
    if (given.act !== "logout") return home(login, call, await perform(given, login, call));
    await call("operator.logout", {}, login);
    return welcome();
  },
};
