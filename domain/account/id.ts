import { bech32 } from "@scure/base";

/** An account's id is its Ed25519 public key, in bech32. */
export const accountIdOf = (publicKeyHex: string) =>
  bech32.encode("rip", bech32.toWords(Buffer.from(publicKeyHex, "hex")));

/** In hex. Throws unless the id is bech32. */
export const publicKeyIn = (accountId: string) =>
  Buffer.from(bech32.decodeToBytes(accountId).bytes).toString("hex");

export const isAccountId = (text: string) => text.startsWith("rip1");
