import { assertStorable, parseJson } from "../json.ts";
import type { Limits } from "../settings.ts";
import { type Column, misfit } from "../table/column.ts";
import type { Cell, Profile } from "./profile.ts";
import { type CsvText, isFilled } from "./records.ts";
import { DECIMAL_POINT, type Spelling } from "./spellings.ts";

/** A column, and how a cell's text becomes its value. */
export interface Reading {
  column: Column;
  read(cell: string): unknown;
}

export const quoted = (text: string) => JSON.stringify(text.slice(0, 40).toWellFormed());

/** Settles how each column is spelled. Where two ways fit and disagree, the file's other columns decide. */
export function readerOf(csv: CsvText, profiles: Profile[], limits: Limits) {
  const proven = new Set(profiles.flatMap(({ spellings }) => (spellings.length === 1 ? spellings : [])));

  function spellingOf(name: string, { spellings, disputed }: Profile): Spelling | undefined {
    if (spellings.length < 2 || !disputed) return spellings[0];
    const [likely, rival] = spellings.filter((spelling) => proven.has(spelling));
    if (likely && !rival) return likely;
    if (csv.delimiter === "," && spellings.includes(DECIMAL_POINT)) return DECIMAL_POINT;
    const ways = spellings.map((spelling) => spelling.read(disputed.text)).join(" or ");
    const fix = spellings.includes(DECIMAL_POINT)
      ? "Save it with commas between cells"
      : "Write it as YYYY-MM-DD";
    throw cellProblem(
      name,
      disputed,
      `which could be ${ways}. ${fix}, or declare the column as text in --schema`,
    );
  }

  const cellProblem = (name: string, { text, offset }: Cell, problem: string) =>
    csv.problem(offset, `has ${quoted(text)} under ${name}, ${problem}`);

  return (name: string, profile: Profile): Reading => {
    const { declared, firstFilled, unreadable, needsItsZeros } = profile;
    if (declared && unreadable) {
      const expected = misfit(declared, unreadable.text) || "written like the values above it";
      throw cellProblem(name, unreadable, `which must be ${expected}`);
    }
    const spelling = firstFilled && !needsItsZeros ? spellingOf(name, profile) : undefined;
    const column = declared ?? { name, type: spelling?.type ?? "text" };
    const read = (cell: string) => {
      if (!isFilled(cell)) return null;
      return spelling ? spelling.read(cell.trim()) : column.type === "json" ? jsonIn(cell, limits) : cell;
    };
    return { column, read };
  };
}

/** Text that is not storable JSON is kept as the text that it is. */
function jsonIn(cell: string, { jsonDepth }: Limits): unknown {
  try {
    const value = parseJson(cell, "The cell");
    assertStorable(value, jsonDepth - 2);
    return value;
  } catch {
    return cell;
  }
}
