import Type, { type Static } from "typebox";
import { Count, Nullable } from "../schema.ts";

export const Mode = Type.Enum(["apply", "monitor"]);

const Budget = Nullable(Count);

/** Null is no limit. */
export const Budgets = Type.Object({
  writes_per_run: Budget,
  writes_per_day: Budget,
  effects_per_run: Budget,
  effects_per_day: Budget,
});
export type Budgets = Static<typeof Budgets>;

export const Spent = Type.Object({ writes: Count, effects: Count });
export type Spent = Static<typeof Spent>;

export const NOTHING_SPENT: Spent = { writes: 0, effects: 0 };

export interface Terms {
  mode: Static<typeof Mode>;
  budgets: Budgets;
}

const BUDGETS = Object.keys(Budgets.properties) as (keyof Budgets)[];

/** What all of them together allow. Of none, that is the default: `apply`, with no budget. */
export function strictest(all: Terms[]): Terms {
  const least = (name: keyof Budgets) => {
    const limits = all.flatMap(({ budgets }) => budgets[name] ?? []);
    return limits.length > 0 ? Math.min(...limits) : null;
  };
  return {
    mode: all.some(({ mode }) => mode === "monitor") ? "monitor" : "apply",
    budgets: Object.fromEntries(BUDGETS.map((name) => [name, least(name)])) as Budgets,
  };
}

/** The terms in which `wanted` allows more than `held` does. */
export function loosenedIn(wanted: Terms, held: Terms): string[] {
  const limit = ({ budgets }: Terms, name: keyof Budgets) => budgets[name] ?? Number.POSITIVE_INFINITY;
  return [
    ...(wanted.mode === "apply" && held.mode === "monitor" ? ["mode"] : []),
    ...BUDGETS.filter((name) => limit(wanted, name) > limit(held, name)),
  ];
}

export const restricts = (terms: Terms) => loosenedIn(strictest([]), terms).length > 0;
