import { isLosslessNumber, parse } from "lossless-json";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "../ui/button.tsx";
import { count } from "../ui/format.ts";
import "./viewers.css";

const ENTRIES_AT_ONCE = 100;

/** How deep it is unfolded at first. */
const OPEN_DEPTH = 2;

/** Numbers keep every digit. Text that is not JSON is shown as it is. */
export default function JsonViewer({ text }: { text: string }) {
  return useMemo(() => {
    try {
      return <JsonTree value={parse(text)} />;
    } catch {
      return <pre className="plain">{text}</pre>;
    }
  }, [text]);
}

export const JsonTree = ({ value }: { value: unknown }) => (
  <div className="plain json">
    <Entry value={value} depth={0} />
  </div>
);

interface EntryProps {
  name?: ReactNode;
  value: unknown;
  depth: number;
}

function Entry({ name, value, depth }: EntryProps) {
  const [open, setOpen] = useState(depth < OPEN_DEPTH);
  const [shown, setShown] = useState(ENTRIES_AT_ONCE);
  if (typeof value !== "object" || value === null || isLosslessNumber(value)) {
    const isText = typeof value === "string";
    return (
      <div>
        {name}
        <span className={isText ? "hljs-string" : "hljs-number"}>
          {isText ? JSON.stringify(value) : `${value}`}
        </span>
      </div>
    );
  }
  const keys = Object.keys(value);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {name}
        {Array.isArray(value) ? `[${count(keys.length, "item")}]` : `{${count(keys.length, "key")}}`}
      </summary>
      {open &&
        keys
          .slice(0, shown)
          .map((key) => (
            <Entry key={key} name={<b>{key}: </b>} value={Reflect.get(value, key)} depth={depth + 1} />
          ))}
      {open && shown < keys.length && (
        <Button label="Show more" onClick={() => setShown(shown + ENTRIES_AT_ONCE)} />
      )}
    </details>
  );
}
