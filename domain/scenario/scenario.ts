import Type, { type Static } from "typebox";
import { invalid } from "../errors.ts";
import { Count, Fields, Line, Reference } from "../schema.ts";

const Text = Type.String({ minLength: 1 });
const Texts = Type.Optional(Type.Array(Text, { maxItems: 100 }));

/** An `answer` waits for a question, and a `reopen` for the task to finish. The others are sent at once. */
const Step = Fields({
  kind: Type.Enum(["answer", "note", "refine", "reopen", "cancel"]),
  text: Type.Optional(Text),
  questionContains: Type.Optional(Text),
});

export const Scenario = Fields({
  version: Type.Literal(1),
  name: Line(200),
  origin: Text,
  release: Type.Optional(Line(100)),
  account: Reference("The id or alias of the account that must be signed in."),
  mount: Reference("A mount's id, or `[~owner/]slug[:name]`."),
  instructions: Text,
  idempotencyKey: Type.Optional(Line(200)),
  uploads: Texts,
  steps: Type.Optional(Type.Array(Step, { maxItems: 100 })),
  waitSeconds: Type.Optional(Type.Integer({ minimum: 0, maximum: 86_400 })),
  assertions: Type.Optional(
    Fields({
      textContains: Texts,
      textExcludes: Texts,
      artifactMin: Type.Optional(Count),
      expectedDisposition: Type.Optional(Type.Enum(["ready", "partial", "failed", "cancelled"])),
    }),
  ),
});

export type Scenario = Static<typeof Scenario>;
export type Step = Static<typeof Step>;

/** What the schema cannot say, and must be known before anything is sent. */
export function assertSensible({ origin, instructions, steps = [] }: Scenario): void {
  if (!/^https?:/i.test(origin) || !URL.canParse(origin))
    throw invalid("origin", "must be a URL, such as http://127.0.0.1:7447");
  if (instructions.trim() === "") throw invalid("instructions", "must not be blank");
  for (const [index, { kind, text, questionContains }] of steps.entries()) {
    const field = (name: string) => ["steps", index, name];
    if (kind === "cancel" && text !== undefined) throw invalid(field("text"), "has no use in a cancel");
    if (kind !== "cancel" && (kind !== "reopen" || text !== undefined) && !text?.trim())
      throw invalid(field("text"), "must not be missing or blank");
    if (kind !== "answer" && questionContains !== undefined)
      throw invalid(field("questionContains"), "has a use only in an answer");
  }
}
