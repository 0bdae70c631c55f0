import type { Mint } from "../mint.ts";

/** It has no two characters that look alike. */
const ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";

function draw(alphabet: string, length: number, mint: Mint): string {
  const chance = BigInt(mint.token("0x"));
  const base = BigInt(alphabet.length);
  return Array.from({ length }, (_, place) => alphabet[Number((chance / base ** BigInt(place)) % base)]).join(
    "",
  );
}

export const sixDigits = (mint: Mint) => draw("0123456789", 6, mint);

/** `ABCD-EFGH`, for a person to read out or to type. */
export const typedCode = (mint: Mint) => `${draw(ALPHABET, 4, mint)}-${draw(ALPHABET, 4, mint)}`;

/** Case, spaces and hyphens are no part of a code. */
export const bareCode = (code: string) => code.replace(/[\s-]/g, "").toUpperCase();
