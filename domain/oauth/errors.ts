import type { ErrorKinds } from "../error-kind.ts";

/** In lower case, each is the `error` that OAuth gives it. */
export const oauthErrors = {
  INVALID_CLIENT: { status: 400, fix: "Use a client that this server knows, with its own redirect address." },
  INVALID_CLIENT_METADATA: { status: 400, fix: "Register a short name, and a few redirect addresses." },
  INVALID_REDIRECT_URI: { status: 400, fix: "Use https, http on loopback, or the program's own scheme." },
  INVALID_TARGET: { status: 400, fix: "Name this server's `/mcp` or `/mcp/readonly` as the `resource`." },
  INVALID_GRANT: { status: 400, fix: "Run `rip auth login` again." },
  AUTHORIZATION_PENDING: { status: 400, fix: "Ask again in a few seconds." },
  ACCESS_DENIED: { status: 403, fix: "Ask the operator, and run `rip auth login` again." },
  EXPIRED_TOKEN: { status: 400, fix: "Run `rip auth login` again, and have it confirmed within 10 minutes." },
} satisfies ErrorKinds;
