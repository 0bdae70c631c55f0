import { hash, timingSafeEqual } from "node:crypto";

/** The only source of chance that a decision has. */
export interface Mint {
  /** A UUID that sorts by time, which keeps indexes compact. */
  id(): string;
  /** A UUID that nobody can guess, for things that open to whoever holds their id. */
  randomId(): string;
  /** A credential. Store only its `digest`. */
  token(prefix: string): string;
}

export const digest = (text: string) => hash("sha256", text);

/** Compares in a time that tells nothing of where they differ. */
export const isSameSecret = (one: string, other: string) =>
  timingSafeEqual(hash("sha256", one, "buffer"), hash("sha256", other, "buffer"));
