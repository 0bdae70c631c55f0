import { refuse } from "../../domain/errors.ts";
import { commaList } from "../../domain/text.ts";
import type { Input } from "../client/operations.ts";

export function refsIn(given: string): Input<"thread.add-refs">["refs"] {
  return commaList(given).map((target) => {
    if (/^https?:\/\//i.test(target)) return { type: "url", target_id: target };
    if (/^[\da-f-]{36}$/i.test(target)) return { type: "artifact", target_id: target };
    throw refuse("INVALID_REF", `${JSON.stringify(target)} is neither an artifact's id nor a URL.`);
  });
}
