import { entity } from "../entity.ts";
import type { Audience } from "./audience.ts";
import { GrantApproved, GrantDenied, GrantEnded, GrantRequested } from "./events.ts";

/** A client's request for a key. Its id is the digest of the code that the client will trade for it. */
export interface Grant {
  id: string;
  clientId: string;
  /** The MCP endpoint that the key will be for. Without one, it opens every door. */
  audience: Audience | null;
  challenge: string | null;
  redirectUri: string | null;
  /** Null once an operator has answered, so that a user code works once. */
  userCodeFingerprint: string | null;
  /** The account that an operator chose. */
  accountId: string | null;
  denied: boolean;
  expiresAt: string;
}

export const Grant = entity<Grant>("grant", {
  evolve: (on) => [
    on.create(GrantRequested, "grantId", ({ grantId: _, ...request }) => ({
      ...request,
      accountId: null,
      denied: false,
    })),
    on.change(GrantApproved, "grantId", (_grant, { accountId }) => ({
      accountId,
      userCodeFingerprint: null,
    })),
    on.change(GrantDenied, "grantId", () => ({ denied: true, userCodeFingerprint: null })),
    on.change(GrantEnded, "grantId", () => null),
  ],
});
