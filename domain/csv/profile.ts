import type { Column } from "../table/column.ts";
import { isFilled } from "./records.ts";
import { SPELLINGS, type Spelling } from "./spellings.ts";

export interface Cell {
  text: string;
  offset: number;
}

/** What the cells of one column have shown of how it is spelled. */
export class Profile {
  /** Those that have read every cell so far. */
  spellings: Spelling[];
  firstFilled: Cell | undefined;
  /** The first cell that two spellings read differently. */
  disputed: Cell | undefined;
  /** The first cell that left no spelling. */
  unreadable: Cell | undefined;
  #padded = false;
  readonly #decimals = new Set<number>();

  constructor(readonly declared?: Column) {
    this.spellings = SPELLINGS.filter(({ type }) => type === (declared?.type ?? type));
  }

  see(cell: string, offset: number): void {
    if ((this.firstFilled && this.spellings.length === 0) || !isFilled(cell)) return;
    const text = cell.trim();
    this.firstFilled ??= { text, offset };
    if (this.spellings.length === 0) return;
    let agreed: unknown;
    for (const spelling of this.spellings) {
      const value = spelling.read(text);
      agreed ??= value;
      if (value === undefined) this.spellings = this.spellings.filter((other) => other !== spelling);
      else if (value !== agreed) this.disputed ??= { text, offset };
    }
    if (this.spellings.length === 0) this.unreadable = { text, offset };
    const fraction = this.spellings[0]?.fraction?.(text);
    if (!fraction) return;
    this.#decimals.add(fraction.length);
    // Many programs write every whole number of a decimal column as `7.0`.
    this.#padded ||= fraction !== "0" && fraction.endsWith("0");
  }

  /** `19.90` beside `4.25` is a price, but `1.10` beside `1.1` is another version, which a number would lose. */
  get needsItsZeros(): boolean {
    return !this.declared && this.#padded && this.#decimals.size > 1;
  }
}
