import { useRef, useState } from "react";
import type { Column } from "../../../domain/table/column.ts";
import { toastFailure } from "../ui/toast.tsx";

export const textOf = (value: unknown) =>
  typeof value === "object" ? (value === null ? "" : JSON.stringify(value)) : `${value ?? ""}`;

/** What was typed, as a value of the column's type. A cell that is emptied holds nothing. */
export function valueIn({ name, type }: Column, text: string): unknown {
  if (text === "") return null;
  if (type !== "number" && type !== "boolean" && type !== "json") return text;
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${name} must be ${type === "json" ? "JSON" : `a ${type}`}.`);
  }
}

export const choicesOf = ({ type, values }: Column) => (type === "boolean" ? ["true", "false"] : values);

interface CellProps {
  column: Column;
  value: unknown;
  save(value: unknown): Promise<unknown>;
}

/** Enter or a click opens it. Enter, or leaving it, saves; Escape does not. A refused value stays to be corrected. */
export function EditableCell({ column, value, save }: CellProps) {
  // The edit is of the row as it was when it began, so that a change made meanwhile is a conflict and is not lost.
  const [edit, setEdit] = useState<{ save: CellProps["save"]; before: string }>();
  const settled = useRef(false);
  const refocus = useRef(false);
  const text = column.type === "json" && value != null ? JSON.stringify(value) : textOf(value);

  async function finish(typed: string) {
    if (settled.current || !edit) return;
    settled.current = true;
    try {
      if (typed !== edit.before) await edit.save(valueIn(column, typed));
      setEdit(undefined);
    } catch (error) {
      settled.current = false;
      toastFailure(error as Error);
    }
  }

  if (!edit) {
    return (
      <button
        type="button"
        title={text}
        aria-label={text ? undefined : `Empty ${column.name}`}
        ref={(button) => {
          if (refocus.current) button?.focus();
          refocus.current &&= !button;
        }}
        onClick={() => {
          settled.current = false;
          // An editor has only one kind of line end, and that must not pass for a change.
          setEdit({ save, before: text.replace(/\r\n?/g, "\n") });
        }}
      >
        {text}
      </button>
    );
  }
  const choices = choicesOf(column);
  const Editor = choices ? "select" : "textarea";
  return (
    <Editor
      aria-label={column.name}
      defaultValue={edit.before}
      autoFocus
      onFocus={({ currentTarget }) => "select" in currentTarget && currentTarget.select()}
      onBlur={({ currentTarget }) => finish(currentTarget.value)}
      onKeyDown={(event) => {
        if (event.shiftKey || event.nativeEvent.isComposing || !["Enter", "Escape"].includes(event.key))
          return;
        event.preventDefault();
        refocus.current = true;
        finish(event.key === "Enter" ? event.currentTarget.value : edit.before);
      }}
    >
      {choices &&
        [...new Set(["", ...choices, edit.before])].map((choice) => <option key={choice}>{choice}</option>)}
    </Editor>
  );
}
