import { refuse } from "../domain/errors.ts";

const NO_SELF_UPDATE =
  "rip does not update itself. Install a newer release the way that you installed this one.";

/** The Tokenrip CLI's commands that Riplog leaves out. Whatever follows one, it says so. */
const REASONS = new Map([
  ["self-update", NO_SELF_UPDATE],
  ["update", NO_SELF_UPDATE],
  ["brain", "Riplog has no `brain` commands. Keep notes in a folder, and find them with `rip search`."],
  ["bundle", "Riplog has no `bundle` commands. Upload the files with `rip artifact upload`."],
  ["deploy", "Riplog has no `deploy` command. Publish a page with `rip artifact publish --type html`."],
]);

export function assertSupported(name: string): void {
  const reason = REASONS.get(name);
  if (reason) throw refuse("NOT_SUPPORTED", reason);
}
