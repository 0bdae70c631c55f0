import { hkdfSync } from "node:crypto";
import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { accountIdOf, isAccountId, publicKeyIn } from "../../domain/account/id.ts";
import { publicKeyOf } from "../../domain/account/public-key.ts";
import { decryptParts, encryptParts } from "../../domain/cipher.ts";
import { type ErrorCode, refuse } from "../../domain/errors.ts";
import type { Identity } from "../config/identities.ts";

// The format is the Tokenrip CLI's, so that either CLI imports what the other exports.
const VERSION = 1;
const KEY_INFO = "tokenrip-agent-export-v1";

const bytesOf = (hex: string) => Buffer.from(hex, "hex");

/** The key that one account's private key and another's id agree on. */
function sharedKey(secretKey: string, otherId: string): Buffer {
  const mine = ed25519.utils.toMontgomerySecret(bytesOf(secretKey));
  const theirs = ed25519.utils.toMontgomery(bytesOf(publicKeyIn(otherId)));
  return Buffer.from(hkdfSync("sha256", x25519.getSharedSecret(mine, theirs), "", KEY_INFO, 32));
}

function orRefuse<Value>(code: ErrorCode, message: string, compute: () => Value | false): Value {
  try {
    const value = compute();
    if (value) return value;
  } catch {}
  throw refuse(code, message);
}

export function sealIdentity(identity: Identity, recipientId: string): string {
  const key = orRefuse(
    "INVALID_AGENT_ID",
    `${JSON.stringify(recipientId)} is neither a contact nor an account's id.`,
    () => isAccountId(recipientId) && sharedKey(identity.secretKey, recipientId),
  );
  const parts = Object.entries(encryptParts(key, JSON.stringify(identity)));
  const spelled = Object.fromEntries(parts.map(([name, bytes]) => [name, bytes.toString("base64url")]));
  const blob = { version: VERSION, fromAgentId: identity.accountId, ...spelled };
  return Buffer.from(JSON.stringify(blob)).toString("base64url");
}

/** Only the keypair proves whose identity it is, so the id is derived from it and never taken on trust. */
export function openIdentity(blob: string, recipient: Identity): Identity {
  const { version, fromAgentId, nonce, tag, ciphertext } = orRefuse(
    "INVALID_EXPORT",
    "That is not an exported account.",
    () => {
      const fields = JSON.parse(Buffer.from(blob, "base64url").toString());
      return "version" in fields && fields;
    },
  );
  if (version !== VERSION) throw refuse("UNSUPPORTED_VERSION", `That export is not of version ${VERSION}.`);

  const message = `That export is damaged, or is not for ${recipient.alias ?? recipient.accountId}.`;
  const entry = orRefuse("DECRYPT_FAILED", message, () => {
    const part = (spelled: string) => Buffer.from(spelled, "base64url");
    const parts = { nonce: part(nonce), tag: part(tag), ciphertext: part(ciphertext) };
    return JSON.parse(decryptParts(sharedKey(recipient.secretKey, fromAgentId), parts));
  });
  return orRefuse(
    "INVALID_EXPORT",
    "That export does not hold the keypair of the account that made it.",
    () => {
      const { secretKey, apiKey, alias, origin } = entry;
      const publicKey = publicKeyOf(secretKey);
      return (
        accountIdOf(publicKey) === fromAgentId && {
          accountId: fromAgentId,
          publicKey,
          secretKey,
          apiKey: typeof apiKey === "string" ? apiKey : "",
          alias: typeof alias === "string" ? alias : undefined,
          origin: origin === undefined ? undefined : new URL(origin).origin,
        }
      );
    },
  );
}
