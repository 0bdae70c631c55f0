import { buffer } from "node:stream/consumers";
import Type, { type Static } from "typebox";
import type { Version } from "../../domain/artifact/version.ts";
import { Count } from "../../domain/schema.ts";
import { type Tag, wrap } from "../../domain/session/wrap.ts";
import { currentVersions } from "../artifact/content.ts";
import { Attributed, attribution, writerOf } from "../author.ts";
import type { Blobs, Scope } from "../scope.ts";

export const MemoryText = Type.Object({
  version: Count,
  isEmpty: Type.Boolean(),
  truncated: Type.Boolean({ description: "It was edited by hand to more than its limit, and is cut there." }),
  content: Type.String(),
  ...Attributed.properties,
});

/** Looks the artifacts' current versions up at once, and answers how to wrap any of them. */
export async function textWrapper(artifactIds: string[], scope: Scope) {
  const versions = await currentVersions(scope.world, artifactIds);
  const attribute = await attribution([...versions.values()].map(writerOf), scope);
  return async (
    { artifactId, maxBytes }: { artifactId: string; maxBytes: number },
    tag: Tag,
    attributes: Record<string, string>,
  ): Promise<Static<typeof MemoryText>> => {
    const current = versions.get(artifactId);
    if (!current) throw new Error(`artifact ${artifactId} has no current version`);
    const text = await beginningOf(current, maxBytes, scope.blobs);
    const { author, untrusted } = attribute(writerOf(current));
    const isEmpty = text.trim() === "";
    const truncated = current.sizeBytes > maxBytes;
    const marks = {
      ...(isEmpty && { "is-empty": "true" }),
      ...(truncated && { truncated: "true" }),
      ...(untrusted && !isEmpty && { author: author.agent_id ?? "guest", untrusted: "true" }),
    };
    const content = wrap(tag, { ...attributes, ...marks }, isEmpty ? null : text);
    return { version: current.version, isEmpty, truncated, content, author, untrusted };
  };
}

/** The whole characters among the first `bytes`. */
export async function beginningOf({ text, blobId }: Version, bytes: number, blobs: Blobs): Promise<string> {
  const start = blobId
    ? await buffer(await blobs.open(blobId, { start: 0, end: bytes - 1 }))
    : Buffer.from(text ?? "").subarray(0, bytes);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(start, { stream: true });
}
