import { invalid } from "../../domain/errors.ts";
import { MAX_INT64 } from "../paging.ts";

const USUAL_LIMIT = 50;
const LARGEST_PAGE = 1000;

/** Omitted, zero and negative all mean the usual page. A larger page than the largest ends in a cursor. */
export function pageLimit(given: number | string = 0): number {
  // One more row than the limit is fetched, so the largest 64-bit integer overflows too.
  if (!/^[+-]?\d{1,19}$/.test(`${given}`) || BigInt(given) >= MAX_INT64 || BigInt(given) < -MAX_INT64 - 1n) {
    throw invalid("limit", "must be a whole number within the signed 64-bit range");
  }
  return Number(given) <= 0 ? USUAL_LIMIT : Math.min(Number(given), LARGEST_PAGE);
}
