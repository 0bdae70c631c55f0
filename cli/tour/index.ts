import { rmSync } from "node:fs";
import { success } from "../../domain/envelope.ts";
import { refuse } from "../../domain/errors.ts";
import { command, toggle } from "../command.ts";
import { configPath, readConfigFile, writeConfigFile } from "../config/directory.ts";
import { ENDING, FOR_AGENT, type Progress, STEPS } from "./words.ts";

const path = () => configPath("tour.json");

const begun = (): Progress => ({
  step: 1,
  artifactId: null,
  threadId: null,
  startedAt: new Date().toISOString(),
});

function stepOf({ step }: Progress) {
  const found = STEPS[step - 1];
  if (found) return found;
  throw refuse("INVALID_STATE", `${path()} names no step of the tour.`);
}

const told = (name: string, text: string, step: number | null = null) => success(name, { step, text });

function arriveAt(name: string, progress: Progress) {
  const { title, says, tries, keeps } = stepOf(progress);
  writeConfigFile(path(), progress, { flush: false });
  const heading = `Step ${progress.step} of ${STEPS.length}: ${title}`;
  const onward = `Then run \`rip tour next${keeps ? " <the id that it prints>" : ""}\`.`;
  return told(name, [heading, says, `  ${tries(progress)}`, onward].join("\n\n"), progress.step);
}

const asText = { prints: "text", text: ({ text }: { text: string }) => text } as const;

const next = command({
  summary: "Go on to the next step.",
  example: "rip tour next",
  args: ["id?"],
  async run({ args: { id } }) {
    const progress = readConfigFile<Progress>(path());
    if (!progress) throw refuse("NO_TOUR", "No tour is under way.");
    const { keeps } = stepOf(progress);
    // The id goes into a command that the user will paste into a shell.
    if (keeps && !/^\w[\w-]*$/.test(id ?? ""))
      throw refuse("MISSING_ID", "The next step needs the id that this step's command printed.");
    if (progress.step < STEPS.length)
      return arriveAt("tour.next", { ...progress, ...(keeps && { [keeps]: id }), step: progress.step + 1 });
    rmSync(path());
    return told("tour.next", ENDING);
  },
  ...asText,
});

const restart = command({
  summary: "Start again from the first step.",
  example: "rip tour restart",
  run: async () => arriveAt("tour.restart", begun()),
  ...asText,
});

export const tour = command({
  summary: "Learn the basics in five steps. This starts the tour, or shows the step that you are on.",
  example: "rip tour",
  flags: { "for-agent": toggle("Print a script by which an agent shows its operator round.") },
  subcommands: { next, restart },
  run: async ({ flags }) =>
    flags["for-agent"]
      ? told("tour", FOR_AGENT)
      : arriveAt("tour", readConfigFile<Progress>(path()) ?? begun()),
  ...asText,
});
