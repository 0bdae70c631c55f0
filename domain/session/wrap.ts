/** The tags that mark where other people's text begins and ends in a compiled brain. */
const TAGS = ["artifact", "mount-context", "memory-artifact"] as const;

const ANY_TAG = new RegExp(`<(?=[\\s/]*(?:${TAGS.join("|")})(?![\\w-]))`, "gi");

/** Wraps text so that nothing in it can close its wrapper or open another. */
export function wrap(
  tag: (typeof TAGS)[number],
  attributes: Record<string, string | number>,
  text: string,
): string {
  const listed = Object.entries(attributes).map(
    ([name, value]) => ` ${name}="${`${value}`.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`,
  );
  return `<${tag}${listed.join("")}>\n${text.replace(ANY_TAG, "&lt;")}\n</${tag}>`;
}
