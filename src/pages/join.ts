import { invalid } from "../../domain/errors.ts";
import { button, form, nameField, passwordField } from "./forms.ts";
import { html } from "./html.ts";
import { home } from "./login.ts";
import { loginIn, type Page } from "./page.ts";

const joinPage = (path: string, operation: "operator.setup" | "operator.accept", title: string): Page => ({
  path,
  show: ({ token, name }) => ({
    title,
    body: html`<p>Choose a name in lower case, and a password of at least 8 characters. Keep the password from your agents.</p>
${form(path, { token }, nameField(name), passwordField("Password", "password", "new"), passwordField("Password again", "again", "new"), button("Continue"))}`,
  }),
  async submit({ token, name, password, again }, call) {
    if (password !== again) throw invalid("password", "was not typed the same way twice");
    await call(operation, { token, name, password });
    return home(await loginIn({ name, password }, call), call);
  },
});

export const setupPage = joinPage("/setup", "operator.setup", "Become this server's admin");

export const invitationPage = joinPage("/invitation", "operator.accept", "Become an operator");
