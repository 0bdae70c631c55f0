import { type Success, success } from "../../domain/envelope.ts";
import { toggle } from "../command.ts";
import { details } from "../render.ts";

export const dryRunFlag = {
  "dry-run": toggle("Check the arguments and say what would be done, but send nothing."),
};

type Facts = Record<string, string | number | undefined>;

export interface DryRun {
  dryRun: true;
  action: string;
}

export const dryRun = (command: string, action: string, facts: Facts): Success<DryRun> =>
  success(command, { dryRun: true, action, ...facts });

const isDryRun = (data: object): data is DryRun & Facts => "dryRun" in data;

/** A command's text, for one whose answer may be that of a dry run. */
export const orDryRun =
  <Data extends object>(text: (data: Data) => string) =>
  (data: Data | DryRun) => {
    if (!isDryRun(data)) return text(data as Data);
    const { dryRun: _, action, ...facts } = data;
    return details(`Dry run: ${action}`, facts);
  };
