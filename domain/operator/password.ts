import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { invalid } from "../errors.ts";
import { oneAtATime } from "../one-at-a-time.ts";

/** 32 MiB a hash. Each hash names its own cost, so this can be raised. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const SHORTEST = 8;
const MAX_WAITING = 32;

/** The threads that scrypt runs on also serve the files, and anybody can ask for a hash. */
const inTurn = oneAtATime(MAX_WAITING, "Too many passwords are being checked at once.");

function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  // One password has to match itself however a keyboard composes its accents.
  const composed = password.normalize("NFKC");
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return inTurn(
    () =>
      new Promise((resolve, reject) =>
        scrypt(composed, salt, 32, options, (error, key) => (error ? reject(error) : resolve(key))),
      ),
  );
}

/** Refuses a password that is too short, naming `field`. */
export async function hashPassword(field: string, password: string): Promise<string> {
  if ([...password].length < SHORTEST) throw invalid(field, `must have at least ${SHORTEST} characters`);
  const salt = randomBytes(16).toString("base64url");
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt, key.toString("base64url")].join("$");
}

/** It takes as long without a hash, so the time does not tell which names exist. */
export async function passwordMatches(password: string, hash: string | null | undefined): Promise<boolean> {
  const [, N = COST.N, r = COST.r, p = COST.p, salt = "", expected] = hash?.split("$") ?? [];
  const key = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return expected !== undefined && timingSafeEqual(key, Buffer.from(expected, "base64url"));
}
