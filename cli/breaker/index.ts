import type { Output } from "../client/operations.ts";
import { command } from "../command.ts";
import { listing, time } from "../render.ts";
import { reasonFlag, reasonIn } from "./reason.ts";

/** A name with no kind before it is a mount's. */
function named(subject: string) {
  const [, kind = "mount", reference = subject] = /^(mount|thread|account):(.+)$/.exec(subject) ?? [];
  return { [kind]: reference };
}

export const breakerListing = (breakers: Output<"breakers">["breakers"]) =>
  listing(
    ["OPEN BREAKER", "NAME", "SINCE", "WHY"],
    breakers.map(({ subject, label, opened_at, reason }) => [subject, label, time(opened_at), reason]),
    "No breaker is open.",
  );

export const breakers = command({
  summary: "List the breakers that are open. An operator gets those of all their accounts.",
  example: "rip breakers",
  run: ({ client }) => client.call("breakers", {}),
  text: (data) => breakerListing(data.breakers),
});

export const openBreaker = command({
  summary: "As an operator, stop an account, a mount or a thread until its breaker is cleared.",
  example: "rip open-breaker account:scout --reason 'It mails the wrong list'",
  args: ["subject"],
  flags: reasonFlag,
  run: ({ args, flags, client }) =>
    client.call("open-breaker", { ...named(args.subject), reason: reasonIn(flags) }),
  text: ({ subject, changed }) => `The breaker of ${subject} ${changed ? "is now" : "was already"} open.`,
});

export const clearBreaker = command({
  summary: "As an operator at a terminal, close the breaker of an account, a mount or a thread.",
  example: "rip clear-breaker mount:clerk --reason 'The relay is back'",
  args: ["subject"],
  flags: reasonFlag,
  run: ({ args, flags, client }) =>
    client.call("clear-breaker", { ...named(args.subject), reason: reasonIn(flags) }, { inPerson: true }),
  text: ({ subject, changed }) => `The breaker of ${subject} ${changed ? "is now" : "was already"} closed.`,
});
