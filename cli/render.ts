type Cell = string | number | boolean | null | undefined;

/** Control characters, and those that reorder text, but not the line feed or the tab. */
const UNSAFE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Shows as an escape whatever a terminal would obey. In JSON text, the result is the same JSON. */
export const plain = (text: string) =>
  text
    .replaceAll("\r\n", "\n")
    .replace(UNSAFE, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);

const cellText = (cell: Cell) => `${cell ?? ""}`.replace(/\s*[\r\n\t]\s*/g, " ");

/** Rows of cells, lined up. */
export function columns(rows: Cell[][]): string {
  const cells = rows.map((row) => row.map((cell) => plain(cellText(cell))));
  const widths = (cells[0] ?? []).map((_, index) => Math.max(...cells.map((row) => row[index]?.length ?? 0)));
  const line = (row: string[]) => row.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join("  ");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}

/** A table under its headings, or `none` when it has no rows. */
export const listing = (headings: string[], rows: Cell[][], none: string) =>
  rows.length > 0 ? columns([headings, ...rows]) : none;

/** A title over labelled values. Those that are absent are left out. */
export function details(title: string, fields: Record<string, Cell>): string {
  const rows = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null);
  return `${title}\n${indent(columns(rows))}`;
}

export const indent = (text: string, by = "  ") => text.replace(/^/gm, by);

export const lines = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join("\n");

export const clip = (text: string, length: number) =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

/** `2027-01-02 09:30:00Z` */
export const time = (iso: string) => iso.replace("T", " ").replace(/\.\d+Z$/, "Z");
