import Type, { type Static } from "typebox";
import { Count, Nullable, Uuid } from "../../domain/schema.ts";
import { clipped } from "../../readmodels/replay/view.ts";
import { subjectOf } from "./aspect.ts";
import { attemptsAfter } from "./attempts.ts";
import type { Item, Plan } from "./plan.ts";
import type { Survey } from "./survey.ts";

/** How many of each list are shown. `counts` has them all. */
const SHOWN = 200;

const Thing = {
  subject: Type.String({ description: "What it is, or is a part of, as `kind:id`." }),
  kind: Type.String(),
  id: Type.String(),
  aspect: Type.String({ description: "What of it, such as its `version`." }),
};

const Previewed = {
  name: Type.Optional(Type.String({ description: "Its title or name, in a preview." })),
  from: Type.Optional(Type.Unknown({ description: "The value now, in a preview." })),
  to: Type.Optional(Type.Unknown({ description: "The value afterwards, in a preview." })),
};

export const UndoView = Type.Object({
  undone_run_id: Uuid,
  run_id: Nullable(Type.String({ description: "The undo's own run. Null if nothing was changed." })),
  dry_run: Type.Boolean(),
  changes: Type.Array(Type.Object({ ...Thing, action: Type.String(), ...Previewed })),
  conflicts: Type.Array(
    Type.Object({ ...Thing, code: Type.String(), message: Type.String(), run_id: Nullable(Uuid) }),
    { description: "What another run's change, or a guard, is in the way of." },
  ),
  irreversible: Type.Array(
    Type.Object({
      position: Count,
      command: Type.String(),
      subjects: Type.Array(Type.String()),
      reason: Type.String(),
    }),
  ),
  counts: Type.Object({ changes: Count, conflicts: Count, irreversible: Count, rolled_back: Count }),
});
type UndoView = Static<typeof UndoView>;

const thing = (item: Item) => ({
  subject: subjectOf(item),
  kind: item.aspect.entity.kind,
  id: item.id,
  aspect: item.aspect.name,
});

function previewed({ present, before, from, to }: Item) {
  const { title, name, slug } = Object(present ?? before);
  return { name: title ?? name ?? slug ?? undefined, from: clipped(from), to: clipped(to) };
}

export const conflictsView = ({ conflicts }: Plan): UndoView["conflicts"] =>
  conflicts.slice(0, SHOWN).map(({ item, refusal: { code, message, fields } }) => ({
    ...thing(item),
    code,
    message,
    run_id: typeof fields.conflicting_run_id === "string" ? fields.conflicting_run_id : null,
  }));

function irreversibleIn({ staying }: Plan, { irreversible, commands }: Survey): UndoView["irreversible"] {
  const stays = staying.map(({ item, reason }) => {
    const position = item.shifts[0]?.position ?? item.positions[0] ?? 0;
    return { position, command: commands.get(position) ?? "", subjects: [subjectOf(item)], reason };
  });
  const distinct = new Map(
    [...stays, ...irreversible].map((each) => [`${each.position} ${each.reason}`, each]),
  );
  return [...distinct.values()].sort((one, other) => one.position - other.position);
}

/** Only a preview shows content. An undo's answer is kept for its idempotency key, and would outlast an erasure. */
export function undoView(plan: Plan, survey: Survey, made: Pick<UndoView, "run_id" | "dry_run">): UndoView {
  const irreversible = irreversibleIn(plan, survey);
  return {
    undone_run_id: survey.runId,
    ...made,
    changes: plan.changes
      .slice(0, SHOWN)
      .map(({ item, does }) => ({ ...thing(item), action: does, ...(made.dry_run && previewed(item)) })),
    conflicts: conflictsView(plan),
    irreversible: irreversible.slice(0, SHOWN),
    counts: {
      changes: plan.changes.length,
      conflicts: plan.conflicts.length,
      irreversible: irreversible.length,
      rolled_back: attemptsAfter(plan, survey).rolledBack.length,
    },
  };
}
