import { ed25519 } from "@noble/curves/ed25519.js";
import { invalid } from "../errors.ts";

export const publicKeyOf = (secretKey: string) =>
  Buffer.from(ed25519.getPublicKey(Buffer.from(secretKey, "hex"))).toString("hex");

/** Anyone can sign for a small-order point, so such a key proves nothing. */
export function assertPublicKey(hex: string): void {
  const bytes = Buffer.from(hex, "hex");
  if (!ed25519.utils.isValidPublicKey(bytes, false) || ed25519.Point.fromBytes(bytes).isSmallOrder()) {
    throw invalid("public_key", "is not a usable Ed25519 public key");
  }
}
