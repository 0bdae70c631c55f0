import type { Output } from "../api/call.ts";
import "./viewers.css";

type Payload = NonNullable<Output<"artifact.diff">["payload"]>;

/** How many unchanged lines are kept on each side of a change. */
const CONTEXT = 3;

function folded(text: string): string {
  const lines = text.split("\n");
  const hidden = lines.length - 2 * (CONTEXT + 1);
  if (hidden < 2) return text;
  return [...lines.slice(0, CONTEXT + 1), `⋯ ${hidden} unchanged lines ⋯`, ...lines.slice(-CONTEXT - 1)].join(
    "\n",
  );
}

/** A text's changes by word, or a CSV's by row. */
export function Diff({ payload }: { payload: Payload }) {
  const parts =
    payload.strategy === "text"
      ? payload.segments
      : payload.rows.map(({ op, value }) => ({ op, value: `${value}\n` }));
  const runs: { op: string; value: string; at: number }[] = [];
  for (const [at, { op, value }] of parts.entries()) {
    const last = runs.at(-1);
    if (last?.op === op) last.value += value;
    else runs.push({ op, value, at });
  }
  return (
    <pre className="plain diff">
      {runs.map(({ op, value, at }) =>
        op === "equal" ? (
          folded(value)
        ) : op === "insert" ? (
          <ins key={at}>{value}</ins>
        ) : (
          <del key={at}>{value}</del>
        ),
      )}
    </pre>
  );
}
