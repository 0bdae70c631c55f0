import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { Fields, Secret, Time } from "../../domain/schema.ts";
import { LinkRevoked } from "../../domain/share/events.ts";
import { RevokedLink } from "../../domain/share/state.ts";
import { readLink } from "../../domain/share/token.ts";
import { Thread } from "../../domain/thread/state.ts";
import { write } from "../operation.ts";

export const revoke = write({
  name: "share.revoke",
  summary: "End a share link for good: one that you issued, or one to a thread that you own.",
  routes: ["POST /v0/shares/revoke"],
  access: "account",
  input: Fields({ token: Secret("What follows `?cap=` in the link.") }),
  output: Type.Object({ digest: Type.String(), subject: Type.String(), revoked_at: Time }),
  prepare: ({ token }) => readLink(token),
  async decide({ prepared: { id, issuerId, kind, subjectId, subject } }, { world, caller, now }) {
    const thread = kind === "thread" ? await world.get(Thread, subjectId) : undefined;
    if (![issuerId, thread?.createdBy].includes(caller.accountId))
      throw refuse("FORBIDDEN", "Only a link's issuer, or the owner of what it opens, may revoke it.");
    const earlier = await world.get(RevokedLink, id);
    return {
      events: earlier ? [] : [LinkRevoked.of({ tokenDigest: id, issuerId, subject })],
      answer: () => ({ digest: id, subject, revoked_at: earlier?.revokedAt ?? now }),
    };
  },
});
