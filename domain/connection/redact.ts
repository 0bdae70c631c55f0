import type { Upstream } from "./events.ts";

const MARK = "[redacted]";

/** A longer text is found piece by piece, which keeps each pattern small. */
const LONGEST_PIECE = 128;

/** Base64 that is shorter than this turns up by chance. */
const SHORTEST_BASE64 = 8;

const ALSO_WRITTEN: Record<string, string> = {
  " ": "\\+",
  "+": "-",
  "/": "_",
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
};

/** A character as itself, or as a URL, JSON, HTML or URL-safe base64 may write it. */
function spellings(character: string): string {
  const code = character.charCodeAt(0);
  const hex = code.toString(16);
  const forms = [
    ALSO_WRITTEN[character],
    `%(?:25)?${hex}`,
    `u00${hex}`,
    `&#(?:x${hex}|0?${code});`,
    `\\x${hex}`,
  ];
  return `(?:${forms.filter(Boolean).join("|")})`;
}

/** Backslashes are passed over, and not matched, since each level of JSON adds more of them. */
function patternsOf(text: string): RegExp[] {
  const characters = [...text.replaceAll("\\", "")].map(spellings);
  const count = Math.ceil(characters.length / LONGEST_PIECE);
  const edge = (index: number) => Math.round((index * characters.length) / count);
  const pieces = Array.from({ length: count }, (_, index) => characters.slice(edge(index), edge(index + 1)));
  return pieces.map((piece) => new RegExp(`(?:\\\\(?=u00))?${piece.join("(?:\\\\|%5c|u005c){0,64}")}`, "gi"));
}

/** The part of a text's base64 that does not depend on what surrounds it, at each of the three offsets. */
const base64Of = (text: string) =>
  [0, 1, 2]
    .map((offset) =>
      btoa(" ".repeat(offset) + text).slice(
        Math.ceil((offset * 4) / 3),
        Math.floor(((offset + text.length) * 4) / 3),
      ),
    )
    .filter((form) => form.length >= SHORTEST_BASE64);

/** Takes a secret out of what an upstream answers, however that has spelled it. */
export function redactor(secret: string, { authType }: Upstream): (text: string) => string {
  const colon = secret.indexOf(":");
  const [user, password] = [secret.slice(0, colon), secret.slice(colon + 1)];
  // Some providers take the key as the user, beside a password that is empty or a placeholder.
  const parts =
    authType === "basic" ? [password.length > 3 ? password : user, user.length > 19 ? user : ""] : [];
  const forms = [secret, ...parts].filter(Boolean).flatMap((text) => [text, btoa(text), ...base64Of(text)]);
  const patterns = [...new Set(forms)].flatMap(patternsOf);
  return (text) => patterns.reduce((rest, pattern) => rest.replace(pattern, MARK), text);
}
