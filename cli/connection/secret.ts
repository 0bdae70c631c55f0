import { refuse } from "../../domain/errors.ts";
import { type FlagValues, text, toggle } from "../command.ts";
import { readText } from "../files.ts";

export const secretFlags = {
  secret: text("value", "The secret itself, which your shell's history will keep."),
  "secret-env": text("VAR", "Read the secret from this environment variable."),
  "secret-stdin": toggle("Read the secret from standard input."),
};

export async function secretFrom(flags: FlagValues<typeof secretFlags>): Promise<string> {
  const { secret, "secret-env": variable, "secret-stdin": piped } = flags;
  const given = secret ?? (variable === undefined ? piped && (await readText("-")) : process.env[variable]);
  if (given?.trim()) return given.trim();
  throw refuse(
    "MISSING_SECRET",
    variable ? "The variable that --secret-env names is empty." : "No secret was given.",
  );
}
