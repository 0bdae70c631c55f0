import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

type Parts = Record<"nonce" | "tag" | "ciphertext", Buffer>;

/** AES-256-GCM. */
export function encryptParts(key: Buffer, text: string): Parts {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", key, nonce);
  const ciphertext = Buffer.concat([cipher.update(text), cipher.final()]);
  return { nonce, tag: cipher.getAuthTag(), ciphertext };
}

/** Throws unless the parts were made under the same key, and have not been changed. */
export function decryptParts(key: Buffer, { nonce, tag, ciphertext }: Parts): string {
  const decipher = createDecipheriv("aes-256-gcm", key, nonce, { authTagLength: TAG_BYTES }).setAuthTag(tag);
  return Buffer.concat([decipher.update(ciphertext), decipher.final()]).toString();
}

/** Base64url of the nonce, the tag and the ciphertext. */
export function encrypt(key: Buffer, text: string): string {
  const { nonce, tag, ciphertext } = encryptParts(key, text);
  return Buffer.concat([nonce, tag, ciphertext]).toString("base64url");
}

export function decrypt(key: Buffer, sealed: string): string {
  const bytes = Buffer.from(sealed, "base64url");
  return decryptParts(key, {
    nonce: bytes.subarray(0, NONCE_BYTES),
    tag: bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES),
    ciphertext: bytes.subarray(NONCE_BYTES + TAG_BYTES),
  });
}
