import type { Success } from "../../domain/envelope.ts";
import { attempt } from "../client/attempt.ts";
import { Failed } from "../client/failed.ts";

/** A key that could not be got because no server answered has a code of its own. */
export async function orAuthFailed<Data>(call: () => Promise<Success<Data>>) {
  const answer = await attempt(call);
  if (answer.ok) return answer;
  throw new Failed(answer.error === "NETWORK_ERROR" ? { ...answer, error: "AUTH_FAILED" } : answer);
}
