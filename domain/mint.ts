import { hash } from "node:crypto";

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
