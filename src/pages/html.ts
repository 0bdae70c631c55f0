/** Markup that is safe to send. Only `html` makes it. */
export class Html {
  constructor(readonly markup: string) {}
}

type Part = Html | string | number | false | null | undefined | Part[];

function markupOf(part: Part): string {
  if (part instanceof Html) return part.markup;
  if (Array.isArray(part)) return part.map(markupOf).join("");
  return part === false ? "" : `${part ?? ""}`.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Whatever is put into the template stays text, in an element or in a quoted attribute. */
export const html = (markup: TemplateStringsArray, ...parts: Part[]) =>
  new Html(markup.map((piece, index) => piece + markupOf(parts[index])).join(""));
