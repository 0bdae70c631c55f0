/** The id and the token in a share URL, which is `…/s/<id>?cap=<token>` or `…/threads/<id>?cap=<token>`. */
export function shareUrl(text: string): { id: string; token: string } | undefined {
  const [, id, token] =
    /^https?:\/\/[^\s?]+\/(?:s|threads)\/([^\s/?]+)\/?\?(?:\S*&)?cap=([^\s&#]+)\S*$/.exec(text) ?? [];
  return id && token ? { id, token } : undefined;
}

/** The token of the share URL among `words` that names what a call acts on. Any other URL is only text. */
export function linkFor({ artifact, thread }: Record<string, unknown>, words: string[]): string | undefined {
  const urls = words.map((word) => shareUrl(word.replace(/^--[a-z-]+=/, "")));
  return urls.find((url) => url && url.id === (artifact ?? thread))?.token;
}

/** An input whose `thread` is an id, though it may have been given as a share URL. */
export const withThreadId = (input: Record<string, unknown>) =>
  typeof input.thread === "string" ? { ...input, thread: shareUrl(input.thread)?.id ?? input.thread } : input;
