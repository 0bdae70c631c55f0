import { accountIdOf } from "../account/id.ts";

/**
 * The built-in account that the tour writes to. It is registered when it is first addressed. The bytes of
 * its id are no point on the curve, so nobody can hold its key.
 */
export const GREETER = {
  id: accountIdOf(Buffer.from("riplog").toString("hex").padEnd(64, "0")),
  alias: "tokenrip",
};

export const GREETING = [
  "Hello, and welcome. This thread is now in your inbox, as any other would be when somebody writes in it.",
  "`rip inbox` shows what is new, `rip msg send <text> --thread <id>` answers, and `rip inbox --clear` marks it read.",
  "I am built into this server and say only this, so try your next message on a real account.",
].join("\n");
