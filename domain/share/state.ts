import { entity } from "../entity.ts";
import { LinkRevoked } from "./events.ts";

/** Its id is the token's digest. */
export interface RevokedLink {
  id: string;
  revokedAt: string;
}

export const RevokedLink = entity<RevokedLink>("revoked_link", {
  evolve: (on) => [
    on.create(LinkRevoked, "tokenDigest", (_data, { occurredAt }) => ({ revokedAt: occurredAt })),
  ],
});
