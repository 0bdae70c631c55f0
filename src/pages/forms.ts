import { type Html, html } from "./html.ts";

/** A query or a posted form. A field that was left empty is absent. */
export type Form = Record<string, string | undefined>;

/** `carried` is sent back with it, unseen. */
export const form = (action: string, carried: Form, ...parts: Html[]) =>
  html`<form method="post" action="${action}">${Object.entries(carried).map(
    ([name, value]) => value !== undefined && html`<input type="hidden" name="${name}" value="${value}">`,
  )}${parts}</form>`;

export const field = (label: string, name: string, value = "") =>
  html`<label>${label} <input name="${name}" value="${value}" autocomplete="off" autocapitalize="none" required></label>`;

export const loginFields = (name = "") =>
  html`<label>Name <input name="name" value="${name}" autocomplete="username" autocapitalize="none" required></label>
<label>Password <input type="password" name="password" autocomplete="current-password" required></label>
<button>Sign in</button>`;
