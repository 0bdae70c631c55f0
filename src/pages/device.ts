import { consentForm } from "./consent.ts";
import { field } from "./forms.ts";
import { html } from "./html.ts";
import { loginIn, type Page } from "./page.ts";

const PATH = "/device";

export const devicePage: Page = {
  path: PATH,
  async show(given, call) {
    // The code can be corrected on the second form, whose field comes after, and so overrides, the carried one.
    const { user_code } = given;
    const asked = field("The code that the device shows", "user_code", user_code);
    return {
      title: "A device asks for a key",
      body: html`<p>It will act as one of your accounts, and never as you. Go on only if you can see the code on a machine of your own: never for a code that somebody sent you.</p>
${await consentForm({ path: PATH, carried: { user_code }, asked }, given, call)}`,
    };
  },
  async submit(given, call) {
    const { answer, user_code, account, alias } = given;
    const login = await loginIn(given, call);
    if (!answer) return this.show({ ...given, login }, call);
    const { agent_id } = await call(
      "oauth.confirm",
      { user_code, account, alias, deny: answer !== "allow" },
      login,
    );
    await call("operator.logout", {}, login);
    return agent_id
      ? {
          title: "Allowed",
          body: html`<p>The device now acts as <code>${agent_id}</code>. You can close this page.</p>`,
        }
      : { title: "Denied", body: html`<p>The device gets no key. You can close this page.</p>` };
  },
};
