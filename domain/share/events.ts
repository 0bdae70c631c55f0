import Type from "typebox";
import { event } from "../event.ts";

/** A link is made without the server, so its revocation is the only event that it has. */
export const LinkRevoked = event("share.revoked", {
  structure: { tokenDigest: Type.String(), issuerId: Type.String(), subject: Type.String() },
});
