import { subjectOf } from "./aspect.ts";
import type { Item, Plan } from "./plan.ts";
import type { Survey } from "./survey.ts";

/**
 * How the audit changes. An attempt is rolled back once something that it did is taken back and none of it is left
 * for a conflict. Rolling back an undo reverses what that had done to the audit too.
 */
export function attemptsAfter({ changes, settled, conflicts }: Plan, { covered, commands, undos }: Survey) {
  const positionsOf = (item: Item) =>
    item.founds
      ? [...item.positions, ...(covered.get(subjectOf(item)) ?? [])]
      : item.shifts.flatMap(({ position }) => (commands.has(position) ? position : []));
  const left = new Set(conflicts.flatMap(({ item }) => positionsOf(item)));
  const taken =
    changes.length === 0 ? [] : [...changes.map(({ item }) => item), ...settled].flatMap(positionsOf);
  const own = [...new Set(taken)].filter((position) => !left.has(position)).sort((one, other) => one - other);
  const undone = own.flatMap((position) => undos.get(position) ?? []);
  return {
    rolledBack: [...own, ...undone.flatMap(({ reinstated }) => reinstated)],
    reinstated: undone.flatMap(({ rolledBack }) => rolledBack),
  };
}
