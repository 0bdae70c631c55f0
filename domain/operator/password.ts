import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { invalid, refuse } from "../errors.ts";

/** 32 MiB a hash. Each hash names its own cost, so this can be raised. */
const COST = { N: 2 ** 15, r: 8, p: 3 };
const SHORTEST = 8;
const MAX_WAITING = 32;

let waiting = 0;
let turn: Promise<unknown> = Promise.resolve();

/** One at a time: the threads that scrypt runs on also serve the files, and anybody can ask for a hash. */
async function derive(password: string, salt: string, cost: typeof COST): Promise<Buffer> {
  if (waiting >= MAX_WAITING) throw refuse("UNAVAILABLE", "Too many passwords are being checked at once.");
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  const run = () =>
    new Promise<Buffer>((resolve, reject) =>
      // One password has to match itself however a keyboard composes its accents.
      scrypt(password.normalize("NFKC"), salt, 32, options, (error, key) =>
        error ? reject(error) : resolve(key),
      ),
    );
  waiting += 1;
  const derived = turn.then(run, run);
  turn = derived;
  return derived.finally(() => {
    waiting -= 1;
  });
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
