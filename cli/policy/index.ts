import { refuse } from "../../domain/errors.ts";
import type { Output } from "../client/operations.ts";
import { choice, command, type Flag, type Group, integer, text } from "../command.ts";
import { details } from "../render.ts";

type Policy = Output<"policy.show">;

const budget = (help: string): Flag<number | null> => ({
  help,
  value: "n|none",
  read: (given, name) => (given[0] === "none" ? null : integer("n", help).read(given, name)),
});

function allowance(what: "writes" | "effects", { budgets, spent_today }: Policy): string | undefined {
  const [perRun, perDay] = [budgets[`${what}_per_run`], budgets[`${what}_per_day`]];
  const parts = [
    perRun !== null && `${perRun} a run`,
    perDay !== null && `${spent_today[what]} of ${perDay} a day`,
  ];
  return parts.filter(Boolean).join(", ") || undefined;
}

const policyText = (policy: Policy) =>
  details(`Policy of mount ${policy.mount_id}`, {
    mode: policy.mode,
    writes: allowance("writes", policy) ?? "no budget",
    effects: allowance("effects", policy) ?? "no budget",
    "inherited from": policy.inherited_from.join(", ") || null,
  });

const show = command({
  summary: "Show a mount's mode and budgets, and what it has spent today.",
  example: "rip policy show clerk",
  args: ["mount"],
  run: ({ args, client }) => client.call("policy.show", args),
  text: policyText,
});

const set = command({
  summary: "Tighten a mount's policy. To loosen it, its operator adds --profile, at a terminal.",
  example: "rip policy set clerk --mode monitor --effects-per-day 50",
  args: ["mount"],
  flags: {
    mode: choice(["apply", "monitor"], "In monitor, each effect waits for an operator."),
    "writes-per-run": budget("The most writes in one of the mount's runs."),
    "writes-per-day": budget("The most writes in its runs in a day."),
    "effects-per-run": budget("The most effects in one run."),
    "effects-per-day": budget("The most effects in a day."),
    reason: text("text", "Why, for the audit."),
  },
  run({ args, flags: { reason, ...flags }, client }) {
    const terms = {
      mode: flags.mode,
      writes_per_run: flags["writes-per-run"],
      writes_per_day: flags["writes-per-day"],
      effects_per_run: flags["effects-per-run"],
      effects_per_day: flags["effects-per-day"],
    };
    if (Object.values(terms).every((term) => term === undefined))
      throw refuse("USAGE", "Give --mode, or a budget such as --effects-per-day.");
    return client.call("policy.set", { ...args, ...terms, reason }, { inPerson: true });
  },
  text: policyText,
});

export const policy: Group = { show, set };
