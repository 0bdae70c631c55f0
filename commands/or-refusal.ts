import { Refusal } from "../domain/errors.ts";

/** For a decision that goes on past a "no". `UNAVAILABLE` says nothing of what was asked, and so is still thrown. */
export async function orRefusal<Result>(attempt: () => Result | Promise<Result>): Promise<Result | Refusal> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof Refusal && error.code !== "UNAVAILABLE") return error;
    throw error;
  }
}
