/** The tags that mark where other people's text begins and ends in a compiled brain. */
const TAGS = [
  "artifact",
  "mount-context",
  "memory-artifact",
  "memory-theme",
  "mount-state",
  "task-brief",
  "task-message",
  "personal-instructions",
  "earlier-message",
  "earlier-reply",
] as const;

export type Tag = (typeof TAGS)[number];

/** Characters that a reader does not see cannot hide a tag. */
const ANY_TAG = new RegExp(`<(?=[\\s/\\p{Cf}]*(?:${TAGS.join("|")})(?![\\w-]))`, "giu");

/** Wraps text so that nothing in it can close its wrapper or open another. Null makes a tag that closes itself. */
export function wrap(tag: Tag, attributes: Record<string, string | number>, text: string | null): string {
  const listed = Object.entries(attributes).map(
    ([name, value]) => ` ${name}="${`${value}`.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`,
  );
  const opening = `<${tag}${listed.join("")}`;
  return text === null ? `${opening}/>` : `${opening}>\n${text.replace(ANY_TAG, "&lt;")}\n</${tag}>`;
}
