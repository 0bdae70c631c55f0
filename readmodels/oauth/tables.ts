import type { Grant } from "../../domain/oauth/state.ts";
import { table } from "../table.ts";

export const grants = table<Grant>("oauth_grants", {
  columns: {
    id: "text",
    clientId: "text",
    audience: "text",
    challenge: "text",
    redirectUri: "text",
    userCodeFingerprint: "text",
    accountId: "text",
    denied: "boolean",
    expiresAt: "timestamptz",
  },
  key: ["id"],
  indexes: ["(user_code_fingerprint)", "(account_id)", "(expires_at)"],
});
