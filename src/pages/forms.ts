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

export const button = (label: string) => html`<button>${label}</button>`;

export const nameField = (name = "") =>
  html`<label>Name <input name="name" value="${name}" autocomplete="username" autocapitalize="none" required></label>`;

export const passwordField = (label: string, name: string, age: "current" | "new") =>
  html`<label>${label} <input type="password" name="${name}" autocomplete="${age}-password" required></label>`;

export const loginFields = (name?: string) =>
  html`${nameField(name)}${passwordField("Password", "password", "current")}${button("Log in")}`;

export const list = (items: Html[], none: string) =>
  items.length > 0 ? html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>` : html`<p>${none}</p>`;
