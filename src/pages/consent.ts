import { type Form, form, loginFields } from "./forms.ts";
import { type Html, html } from "./html.ts";
import { type Calls, unlessEnded } from "./page.ts";

/**
 * Asks an operator to give a client a key: first for their password, and then which account it is to be.
 * `carried` is the client's request, and `asked` is whatever else the second form needs.
 */
export async function consentForm(
  { path, carried, asked = html`` }: { path: string; carried: Form; asked?: Html },
  { login, name }: Form,
  call: Calls,
): Promise<Html> {
  const supervised = login && (await call("operator.accounts", { limit: 1000 }, login).catch(unlessEnded));
  if (!supervised)
    return html`<p>Sign in as an operator to answer.</p>${form(path, carried, loginFields(name))}`;
  const options = supervised.accounts.map(
    ({ agent_id, alias }) => html`<option value="${agent_id}">${alias ?? agent_id}</option>`,
  );
  return form(
    path,
    { ...carried, login },
    asked,
    html`<label>Account <select name="account"><option value="">A new account</option>${options}</select></label>
<label>Alias, if it is a new account <input name="alias" autocomplete="off" autocapitalize="none"></label>
<button name="answer" value="allow">Allow</button> <button name="answer" value="deny">Deny</button>`,
  );
}
