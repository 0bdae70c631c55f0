import { invalid, refuse } from "../errors.ts";
import { oneLine, plural } from "../text.ts";
import type { Note } from "./note.ts";
import type { Workspace } from "./state.ts";

export type Ladder = Pick<Workspace, "maturityStates" | "minBacklinks">;

const RULE = "min-backlinks-";

/** A ladder as a manifest declares it. */
export const ladderOf = (declared: { maturityStates?: string[]; promotionRule?: string }): Ladder => ({
  maturityStates: [...new Set(declared.maturityStates?.map((state) => oneLine("maturityStates", state)))],
  minBacklinks: Number(declared.promotionRule?.slice(RULE.length) ?? 0),
});

export const ruleOf = ({ minBacklinks }: Ladder) => (minBacklinks > 0 ? `${RULE}${minBacklinks}` : null);

export function checkedMaturity({ maturityStates }: Ladder, maturity: string): string {
  if (maturityStates.includes(maturity)) return maturity;
  const problem =
    maturityStates.length > 0
      ? `must be one of ${maturityStates.join(", ")}`
      : "cannot be set in a workspace that has no maturity states";
  throw invalid("maturity", problem, "INVALID_MATURITY");
}

/** The state one step up. A note with no state, or with one that the ladder has lost, is below the first. */
export function promotion({ maturityStates, minBacklinks }: Ladder, note: Note): string {
  const blocked = (why: string) => refuse("PROMOTION_BLOCKED", why);
  if (maturityStates.length === 0) throw blocked("The workspace has no maturity states.");
  if (note.archivedAt) throw blocked("The note is archived.");
  const next = maturityStates[maturityStates.indexOf(note.maturity ?? "") + 1];
  if (!next) throw blocked(`The note is already ${note.maturity}, the highest state.`);
  if (note.backlinkCount < minBacklinks)
    throw blocked(`The note has ${plural(note.backlinkCount, "backlink")}, and needs ${minBacklinks}.`);
  return next;
}
