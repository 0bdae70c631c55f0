import Papa from "papaparse";
import { type ErrorCode, refuse } from "../errors.ts";
import { limitSettings } from "../settings.ts";

export interface CsvRecord {
  cells: string[];
  /** Where it begins in the text. */
  offset: number;
}

const DELIMITERS = ["\t", ";", ",", "|"];

/** Excel's way of naming the delimiter, on a line of its own. */
const DELIMITER_LINE = /^"?sep=(.)"?\n/i;

/** A slice is parsed without a pause, so this bounds how long other work waits. */
const SLICE_CHARACTERS = 32 * 1024;

const SAMPLE_CHARACTERS = 32 * 1024;

/** Quotes and empty cells make a record longer than its row, but not by this much. */
const CHARACTERS_PER_ROW_BYTE = 4;

export const filledCount = (cells: string[]) => cells.filter((cell) => isFilled(cell)).length;

export const isFilled = (cell = "") => cell.trim() !== "";

/** CSV text as records of cells. Blank records are passed over. */
export class CsvText {
  readonly delimiter: string;
  readonly #text: string;
  readonly #start: number;

  constructor(
    given: string,
    private readonly rowBytes: number,
  ) {
    this.#text = given.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
    const damaged = this.#text.indexOf("\uFFFD");
    if (damaged >= 0)
      throw this.problem(damaged, 'has bytes that are not UTF-8. Save the file as "CSV UTF-8"');
    const [line = "", named] = DELIMITER_LINE.exec(this.#text) ?? [];
    this.#start = line.length;
    this.delimiter = named ?? this.#likeliestDelimiter();
  }

  /** The first records, which show how the file is laid out. */
  sample(): CsvRecord[] {
    const { records, end, endless } = this.#read(this.#start, SAMPLE_CHARACTERS, this.delimiter);
    if (endless) throw this.#tooLong(end);
    return records;
  }

  *slices(from: number): Generator<CsvRecord[]> {
    for (let offset = from; offset < this.#text.length; ) {
      const { records, end, malformedAt, endless } = this.#read(offset, SLICE_CHARACTERS, this.delimiter);
      if (malformedAt !== undefined) {
        throw this.problem(malformedAt, 'has a quote that is not closed. In a quoted cell, write " as ""');
      }
      if (endless) throw this.#tooLong(end);
      yield records;
      offset = end;
    }
  }

  lineAt(offset: number): number {
    return this.#text.slice(0, offset).split("\n").length;
  }

  problem(offset: number, problem: string, code: ErrorCode = "INVALID_CSV") {
    const line = this.lineAt(offset);
    return refuse(code, `Line ${line} of the CSV ${problem}.`, { line });
  }

  #tooLong(offset: number) {
    const limit = `${this.rowBytes} bytes in a row (${limitSettings.rowBytes.variable})`;
    return this.problem(
      offset,
      `is past the limit of ${limit}, or has a quote that is not closed`,
      "PAYLOAD_TOO_LARGE",
    );
  }

  /**
   * Whole records from `from`, until `length` characters and at least a few records have been read. The parser is
   * shown only so much, as a record of millions of cells would fill the memory before it could be measured.
   */
  #read(from: number, length: number, delimiter: string) {
    const records: CsvRecord[] = [];
    let end = from;
    let malformedAt: number | undefined;
    let endless = false;
    const shown = this.#text.slice(from, from + length + CHARACTERS_PER_ROW_BYTE * this.rowBytes);
    const cut = from + shown.length < this.#text.length;
    Papa.parse<string[]>(shown, {
      delimiter,
      newline: "\n",
      // The fast mode would split all the rest of the text, for every slice.
      fastMode: false,
      step({ data: cells, errors, meta }, parser) {
        if (cut && meta.cursor === shown.length) {
          endless = end - from <= length;
          return parser.abort();
        }
        if (errors.length > 0) malformedAt ??= end;
        if (cells.some((cell) => isFilled(cell))) records.push({ cells, offset: end });
        end = from + meta.cursor;
        if (end - from > length && records.length >= 10) parser.abort();
      },
    });
    return { records, end, malformedAt, endless };
  }

  /**
   * The one that cuts the most records to the same width. Papa's own guess is thrown by a title line, and by
   * decimal commas. A sign that only a few records have is part of the text of a single column.
   */
  #likeliestDelimiter(): string {
    let best = { delimiter: ",", share: 1 / 3 };
    for (const delimiter of DELIMITERS) {
      const { records } = this.#read(this.#start, SAMPLE_CHARACTERS, delimiter);
      const widths = new Map<number, number>();
      for (const { cells } of records) widths.set(cells.length, (widths.get(cells.length) ?? 0) + 1);
      widths.delete(1);
      const share = Math.max(0, ...widths.values()) / records.length;
      if (share > best.share) best = { delimiter, share };
    }
    return best.delimiter;
  }
}
