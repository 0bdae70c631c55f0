import { count } from "../ui/format.ts";
import { TextDiff } from "../viewers/text-diff.tsx";

/** A longer text is compared by word. */
const SHORT = 60;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The server sends only the start of a long value. */
const isClipped = (value: unknown): value is { clipped: string; length: number } =>
  isRecord(value) && typeof value.clipped === "string" && typeof value.length === "number";

function textOf(value: unknown): string {
  if (isClipped(value)) return `${value.clipped}… (${count(value.length, "character")})`;
  return typeof value === "string" && value ? value : JSON.stringify(value);
}

interface ShiftProps {
  name: string;
  from: unknown;
  to: unknown;
}

/** An entry of a `dl`: how a value went from one thing to another. Of an object, only the keys that differ. */
export function Shift({ name, from = null, to = null }: ShiftProps) {
  if (JSON.stringify(from) === JSON.stringify(to)) return null;
  if ([from, to].every((each) => each === null || (isRecord(each) && !isClipped(each)))) {
    const [before, after] = [from, to].map((each) => new Map(Object.entries(each ?? {})));
    return Object.keys({ ...Object(from), ...Object(to) }).map((key) => (
      <Shift
        key={key}
        name={name === "data" || name === "cells" ? key : `${name}.${key}`}
        from={before?.get(key)}
        to={after?.get(key)}
      />
    ));
  }
  if (typeof from === "string" && typeof to === "string" && Math.min(from.length, to.length) > SHORT)
    return (
      <div>
        <dt>{name}</dt>
        <dd>
          <TextDiff before={from} after={to} />
        </dd>
      </div>
    );
  return (
    <div>
      <dt>{name}</dt>
      <dd className="diff written">
        {from !== null && <del>{textOf(from)}</del>}
        {from !== null && to !== null && " → "}
        {to !== null && (from === null ? textOf(to) : <ins>{textOf(to)}</ins>)}
      </dd>
    </div>
  );
}
