import { decodeHTML } from "entities/decode";

export const isSearchable = (mimeType: string) =>
  /^text\/|^application\/(.+\+)?(json|xml|yaml)$/.test(mimeType);

export const hasHeadings = (mimeType: string | null) =>
  mimeType === "text/markdown" || mimeType === "text/html";

export interface Readable {
  text: string;
  /** What begins the markup that the piece ends inside. The next piece is read as if it followed this. */
  open: string;
}

const MARKUP =
  /<!--.*?(?<comment>-->|$)|<(?<raw>script|style)\b.*?(?<rawEnd><\/\k<raw>>|$)|<(?<tag>[/!?]?[a-z][\w:-]*)(?:="[^"]*(?<quote>"|$)|[^>])*(?<tagEnd>>|$)/gis;

/** These may stand inside a word. */
const INLINE = /^\/?(a|b|i|u|s|em|strong|mark|small|sub|sup|code|wbr)$/i;

function fromHtml(html: string): Readable {
  let open = "";
  let text = "";
  let from = 0;
  for (const { 0: markup, index, groups = {} } of html.matchAll(MARKUP)) {
    const { comment, raw, rawEnd, tag = "", quote, tagEnd } = groups;
    text += html.slice(from, index).replace(/\s+/g, " ");
    from = index + markup.length;
    if (comment === "") open = "<!--";
    else if (rawEnd === "") open = `<${raw}>`;
    else if (tagEnd === "") open = `<${tag.slice(0, 20)} ${quote === "" ? 'a="' : ""}`;
    else if (/^h[1-6]$/i.test(tag)) text += "\n# ";
    else if (!INLINE.test(tag)) text += /^\/?span$/i.test(tag) ? " " : "\n";
  }
  return { text: decodeHTML(text + html.slice(from).replace(/\s+/g, " ")), open };
}

/** `caf\u00e9\nbar` holds the words `café` and `bar`. */
const fromJson = (json: string) =>
  json.replace(/\\(u[\da-fA-F]{4}|["\\/bfnrt])/g, (escaped): string => JSON.parse(`"${escaped}"`));

/** What a reader would see of one piece of a document, and nothing that Postgres would refuse to store. */
export function readable(piece: string, mimeType: string): Readable {
  const { text, open } =
    mimeType === "text/html"
      ? fromHtml(piece)
      : { text: mimeType.endsWith("json") ? fromJson(piece) : piece, open: "" };
  return { text: text.replace(/[\0\p{Cs}]/gu, " "), open };
}
