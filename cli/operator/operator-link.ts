import { refuse } from "../../domain/errors.ts";
import { linkTo, OPERATOR_LINK } from "../../domain/operator/links.ts";
import { durationMs } from "../../domain/time.ts";
import { bindingProof, singleUseToken } from "../account/tokens.ts";
import { command, text } from "../command.ts";
import { frontendUrl } from "../config/config.ts";
import { readIdentities } from "../config/identities.ts";
import { lines, time } from "../render.ts";

export const operatorLink = command({
  summary:
    "Print a link that opens this account's page once, and the link code with which an operator binds it.",
  example: "rip operator-link --expires 1h",
  flags: { expires: text("duration", "How long the link lasts: 5m unless given, and at most 12h.") },
  async run({ flags: { expires = "5m" }, client }) {
    const lifetimeMs = durationMs(expires);
    // The server allows twice as long, so that a clock which is ahead does no harm.
    if (!lifetimeMs || lifetimeMs > OPERATOR_LINK.longestMs / 2) {
      throw refuse("INVALID_DURATION", "--expires takes a duration from 1s to 12h, such as 30m.");
    }
    const me = await client.call("auth.whoami", {});
    const { agent_id } = me.data;
    const audience = { origin: client.url.origin, now: me.occurred_at };
    const secretKey = readIdentities()[agent_id]?.secretKey;
    const signer = secretKey ? { accountId: agent_id, secretKey } : undefined;
    const coded = await client.call("auth.link-code", { proof: signer && bindingProof(signer, audience) });
    const signed = signer && singleUseToken(signer, OPERATOR_LINK.sub, lifetimeMs, audience);
    const front = frontendUrl(client.config);
    const data = {
      url: signed ? linkTo(front, "operator/auth", signed.token) : null,
      code: coded.data.code,
      code_error: null,
      warning: signed
        ? null
        : {
            code: "NO_SECRET_KEY",
            message: "This account's private key is not here, so there is a code but no link.",
          },
      agent_id,
      expires_at: signed?.expiresAt ?? coded.data.expires_at,
      link_page: `${front}/login`,
    };
    return { ...coded, command: "operator-link", data };
  },
  text: ({ url, code, warning, expires_at, link_page }) =>
    lines(
      url && `This link opens the account's page once, until ${time(expires_at)}:\n  ${url}`,
      warning?.message,
      `Link code: ${code}`,
      `  It works once, within 10 minutes: at ${link_page}, or for an operator's \`rip operator bind ${code}\`.`,
    ),
});
