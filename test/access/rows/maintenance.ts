import { everyone } from "../outcomes.ts";

/** These must work when the read models do not, so they look up no API key, good or bad. */
const whateverTheKey = (outcome) => ({ expect: everyone(outcome, { revokedKey: outcome }) });

const admins = whateverTheKey("ADMIN_REQUIRED");

export const rows = {
  health: whateverTheKey("ok"),
  "log.verify": admins,
  "log.export": admins,
  "backup.export": admins,
  "master-key.rotate": whateverTheKey("STORE_REQUIRED"),
  "projections.verify": admins,
  "projections.rebuild": admins,
};
