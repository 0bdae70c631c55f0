import type { ErrorKinds } from "../error-kind.ts";

export const teamErrors = {
  TEAM_NOT_FOUND: { status: 404, fix: "Run `rip team list` to see the teams that you are in." },
  TEAM_SLUG_TAKEN: { status: 409, fix: "Choose another slug." },
  NOT_A_MEMBER: { status: 404, fix: "Run `rip team show <team>` to see who is in it." },
  TEAM_FULL: { status: 409, fix: "Remove a member, or start another team." },
  INVALID_INVITE: { status: 403, fix: "Ask a member of the team for a new invitation." },
} satisfies ErrorKinds;
