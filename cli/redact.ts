import { command, type Group, text } from "./command.ts";
import { required } from "./parse.ts";

const redacting = (kind: "message" | "row" | "version") =>
  command({
    summary: `Erase what a ${kind} says for good, and keep the fact that it was there.`,
    example: `rip redact ${kind} 019b7e0c-5a1d-7c3e-9f20-4d6a8b1c2e3f --reason 'It held a password'`,
    args: ["id"],
    flags: { reason: text("text", "Why. It is kept, so do not repeat what is being erased.") },
    run: ({ args: { id }, flags, client }) =>
      client.call(`${kind}.redact`, { id, reason: required(flags.reason, "reason") }),
    text: () => `Redacted the ${kind}`,
  });

export const redact: Group = {
  message: redacting("message"),
  row: redacting("row"),
  version: redacting("version"),
};
