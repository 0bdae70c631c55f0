import { answersTo } from "../../domain/address.ts";
import { refuse } from "../../domain/errors.ts";
import type { Settings } from "../../domain/settings.ts";

/**
 * Keeps web pages from driving the server. A page on another site sends its `Origin`; one that has pointed
 * its own name at this machine sends that name as `Host`.
 */
export function assertTrusted(
  { host = "", origin }: { host?: string; origin?: string },
  { publicUrl }: Settings,
): void {
  const name = host.replace(/:\d+$/, "").toLowerCase();
  if (!answersTo(name, publicUrl)) {
    throw refuse("UNTRUSTED_ORIGIN", `This server does not answer to the host ${JSON.stringify(name)}.`);
  }
  if (origin !== undefined && origin !== publicUrl && origin !== `http://${host}`) {
    throw refuse("UNTRUSTED_ORIGIN", "This server takes no requests from other sites' pages.");
  }
}
