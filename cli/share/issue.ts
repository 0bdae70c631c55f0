import { refuse } from "../../domain/errors.ts";
import type { Permission } from "../../domain/share/link.ts";
import { durationMs } from "../../domain/time.ts";
import { artifactIn } from "../artifact/reference.ts";
import type { Client } from "../client/client.ts";
import { command, type FlagValues, text, toggle } from "../command.ts";
import { pageUrl } from "../config/config.ts";
import { readIdentities } from "../config/identities.ts";
import { details, lines, time } from "../render.ts";

const linkFlags = {
  expires: text("duration", "How long it lasts, such as 30m, 12h or 7d; until revoked unless given."),
  for: text("account", "The only account that can use it, by id or alias."),
  "read-only": toggle("Allow reading and nothing else."),
};

function lifetimeOf(duration: string): number {
  const ms = durationMs(duration);
  if (ms && !Number.isNaN(new Date(Date.now() + ms).getTime())) return ms;
  throw refuse(
    "INVALID_DURATION",
    `--expires takes a duration such as 30m or 7d, not ${JSON.stringify(duration)}.`,
  );
}

/** The server says which ids to name. The signature is made here, so the secret key never leaves this machine. */
async function issue(
  subject: string,
  allowed: Permission[],
  flags: FlagValues<typeof linkFlags>,
  client: Client,
) {
  const lifetimeMs = flags.expires === undefined ? undefined : lifetimeOf(flags.expires);
  const perm = flags["read-only"] ? [] : allowed;
  const drafted = await client.call("share.draft", { subject, audience: flags.for });
  const { id, iss, sub, aud, opens_by_id } = drafted.data;
  const url = pageUrl(
    client.config,
    drafted.data.url,
    `/${sub.startsWith("thread:") ? "threads" : "s"}/${id}`,
  );
  // The server's clock is the one that ends the link.
  const exp = lifetimeMs && Math.ceil((Date.parse(drafted.occurred_at) + lifetimeMs) / 1000);
  const secretKey = readIdentities()[iss]?.secretKey;
  if (!secretKey) throw refuse("CANNOT_SIGN", `The secret key of ${iss} is not on this machine.`);

  const [{ signToken }, { randomUUID }] = await Promise.all([
    import("../../domain/account/sign.ts"),
    import("node:crypto"),
  ]);
  // Without `jti` the same claims give the same token, and a link could not be made again after its revocation.
  const token = signToken({ sub, iss, perm, exp, aud: aud ?? undefined, jti: randomUUID() }, secretKey);
  return {
    drafted,
    id,
    link: { url: `${url}?cap=${token}`, token, perm, exp: exp ?? null, aud, opens_by_id },
  };
}

function linkText({ url, perm, exp, aud, opens_by_id }: Awaited<ReturnType<typeof issue>>["link"]): string {
  const expires = exp ? time(new Date(exp * 1000).toISOString()) : "when revoked";
  return lines(
    details(url, { allows: ["read", ...perm].join(", "), expires, for: aud }),
    opens_by_id &&
      "The artifact is not private, so the id in this URL reads it even after the link has ended.",
  );
}

export const shareArtifact = command({
  summary: "Sign a link that lets its holder read an artifact, comment on it and add versions.",
  example: "rip artifact share report --comment-only --expires 7d",
  args: ["artifact"],
  flags: { "comment-only": toggle("Allow reading and comments, but no versions."), ...linkFlags },
  async run({ args, flags, client }) {
    if (flags["comment-only"] && flags["read-only"])
      throw refuse("CONFLICTING_OPTIONS", "Give only one of --comment-only and --read-only.");
    const allowed: Permission[] = flags["comment-only"] ? ["comment"] : ["comment", "version:create"];
    const { drafted, id, link } = await issue(
      `artifact:${artifactIn(args.artifact)}`,
      allowed,
      flags,
      client,
    );
    return { ...drafted, command: "artifact.share", data: { ...link, artifactId: id } };
  },
  text: linkText,
});

export const shareThread = command({
  summary: "Sign a link that lets its holder read a thread and write in it.",
  example: "rip thread share 0194f0c2-… --expires 7d",
  args: ["thread"],
  flags: linkFlags,
  async run({ args, flags, client }) {
    const { drafted, id, link } = await issue(`thread:${args.thread}`, ["comment"], flags, client);
    return { ...drafted, command: "thread.share", data: { ...link, threadId: id } };
  },
  text: linkText,
});
