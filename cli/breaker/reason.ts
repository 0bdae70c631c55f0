import { refuse } from "../../domain/errors.ts";
import { text } from "../command.ts";

export const reasonFlag = { reason: text("text", "Why. It is required, and goes in the audit.") };

export function reasonIn({ reason }: { reason?: string }): string {
  if (!reason?.trim()) throw refuse("USAGE", "Say why, with --reason.");
  return reason;
}
