import { diffArrays } from "diff";
import Type, { type Static } from "typebox";
import { Count } from "../schema.ts";

const Piece = Type.Object({ op: Type.Enum(["equal", "insert", "delete"]), value: Type.String() });
type Piece = Static<typeof Piece>;

const measures = {
  stats: Type.Object({ added: Count, removed: Count }),
  minimal: Type.Boolean({
    description: "False when time ran out, and a stretch is shown as replaced whole.",
  }),
};

export const Diff = Type.Union([
  Type.Object({ strategy: Type.Literal("text"), segments: Type.Array(Piece), ...measures }),
  Type.Object({ strategy: Type.Literal("rows"), rows: Type.Array(Piece), ...measures }),
]);
export type Diff = Static<typeof Diff>;

const LINE = /[^\n]*\n|[^\n]+/g;

/** Scripts that are written without spaces go by character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_])+|\s+|./gsu;

/** A line, but for line breaks inside a quoted cell. */
const RECORD = /(?:(?<=^|[,;\t"])"[^"]*"|[^\r\n])+/gm;

interface Run {
  op: Piece["op"];
  tokens: string[];
}

/** Compares lists of tokens for as long as `msLeft` allows. What it answers after that is true, but coarse. */
class Comparison {
  minimal = true;

  constructor(private readonly msLeft: () => number) {}

  of(before: string[], after: string[]): Run[] {
    const whole: Run[] = [
      { op: "delete", tokens: before },
      { op: "insert", tokens: after },
    ];
    if (before.length === 0 || after.length === 0) return whole.filter(({ tokens }) => tokens.length > 0);
    const timeout = this.msLeft();
    const changes = timeout > 0 ? diffArrays(before, after, { timeout }) : undefined;
    this.minimal &&= changes !== undefined;
    const opOf = (added: boolean, removed: boolean) => (added ? "insert" : removed ? "delete" : "equal");
    return (
      changes?.map(({ added, removed, value }) => ({ op: opOf(added, removed), tokens: value })) ?? whole
    );
  }
}

const split = (text: string, token: RegExp): string[] => text.match(token) ?? [];

function statsOf(pieces: Piece[], size: (value: string) => number) {
  const total = (of: Piece["op"]) =>
    pieces.reduce((sum, { op, value }) => sum + (op === of ? size(value) : 0), 0);
  return { added: total("insert"), removed: total("delete") };
}

/** Finds the changed lines first, and compares words only within those, which keeps a long text quick. */
export function diffWords(before: string, after: string, msLeft: () => number): Diff {
  const comparison = new Comparison(msLeft);
  const segments: Piece[] = [];
  const add = (op: Piece["op"], value: string) => {
    const last = segments.at(-1);
    if (last?.op === op) last.value += value;
    else if (value) segments.push({ op, value });
  };
  // Splitting a long text is itself slow, and is of no use once time has run out.
  const words = (text: string) => split(text, msLeft() > 0 ? WORD : /.+/gs);
  let changed = { delete: "", insert: "" };
  const end: Run = { op: "equal", tokens: [] };
  for (const { op, tokens } of [...comparison.of(split(before, LINE), split(after, LINE)), end]) {
    if (op !== "equal") changed[op] += tokens.join("");
    else {
      for (const run of comparison.of(words(changed.delete), words(changed.insert)))
        add(run.op, run.tokens.join(""));
      add(op, tokens.join(""));
      changed = { delete: "", insert: "" };
    }
  }
  const stats = statsOf(segments, (value) => split(value, /\S+/g).length);
  return { strategy: "text", segments, stats, minimal: comparison.minimal };
}

/** A byte order mark, the kind of line ending and blank lines are no change to a CSV file's rows. */
export function diffRows(before: string, after: string, msLeft: () => number): Diff {
  const comparison = new Comparison(msLeft);
  const records = (csv: string) => split(csv.replace(/^\uFEFF/, ""), RECORD);
  const runs = comparison.of(records(before), records(after));
  const rows = runs.flatMap(({ op, tokens }) => tokens.map((value) => ({ op, value })));
  return { strategy: "rows", rows, stats: statsOf(rows, () => 1), minimal: comparison.minimal };
}
