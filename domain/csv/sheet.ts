import type { JsonObject } from "../schema.ts";
import { assertWithin, jsonBytes, type Limits, limitSettings } from "../settings.ts";
import type { Column } from "../table/column.ts";
import { unfit } from "../table/draft.ts";
import { keyOf } from "../table/value.ts";
import { type Layout, layoutOf } from "./header.ts";
import { Profile } from "./profile.ts";
import { quoted, type Reading, readerOf } from "./reading.ts";
import { type CsvRecord, CsvText, isFilled } from "./records.ts";

export interface SheetOptions {
  headers: boolean;
  /** With `headers`, it declares some of the named columns. Without, all of them, by position. */
  schema?: Column[];
  strict: boolean;
  limits: Limits;
}

interface Source extends Reading {
  position: number;
  /** Of a unique column: the offset at which each value was seen. */
  seen?: Map<string, number>;
}

/** In JSON, as `\u0001` is. */
const MOST_BYTES_PER_CHARACTER = 6;

/** A CSV file as a table. It is read twice, a slice at a time: to `survey` its columns, and then for its rows. */
export class Sheet {
  readonly #csv: CsvText;
  readonly #layout: Layout;
  readonly #profiles: (Profile | undefined)[];
  #sources: Source[] = [];
  #blankRow: JsonObject = {};
  #blankBytes = 0;
  #rowCount = 0;

  constructor(
    text: string,
    private readonly options: SheetOptions,
  ) {
    const { headers, schema, limits } = options;
    this.#csv = new CsvText(text, limits.rowBytes);
    this.#layout = layoutOf(this.#csv, headers, schema);
    const { names, start } = this.#layout;
    assertWithin(limits, "columns", names.filter(Boolean).length, "columns");
    const absent = schema?.find(({ name }) => !names.includes(name));
    if (absent) throw this.#csv.problem(start, `has no column ${absent.name}, which the schema declares`);
    this.#profiles = names.map((name) =>
      name === undefined ? undefined : new Profile(schema?.find((column) => column.name === name)),
    );
  }

  *slices(): Generator<CsvRecord[]> {
    const { start, header } = this.#layout;
    for (const slice of this.#csv.slices(start))
      yield slice.filter(({ offset }) => offset !== header?.offset);
  }

  survey({ cells, offset }: CsvRecord): void {
    this.#rowCount += 1;
    this.#assertWithin("importRows", this.#rowCount, offset);
    cells.forEach((cell, position) => {
      const profile = this.#profiles[position];
      profile?.see(cell, offset);
      if (profile || !isFilled(cell)) return;
      const fix = "Name that column, or quote a cell that holds the delimiter";
      throw this.#csv.problem(offset, `has ${quoted(cell)} in cell ${position + 1}, under no name. ${fix}`);
    });
  }

  /** Called once every record has been surveyed. */
  settleColumns(): Column[] {
    const profiles = this.#profiles.filter((profile) => profile !== undefined);
    const readingOf = readerOf(this.#csv, profiles, this.options.limits);
    this.#sources = this.#layout.names.flatMap((name, position) => {
      const profile = this.#profiles[position];
      if (!name || !profile) return [];
      return {
        ...readingOf(name, profile),
        position,
        seen: profile.declared?.unique ? new Map() : undefined,
      };
    });
    const columns = this.#sources.map((source) => source.column);
    this.#blankRow = Object.fromEntries(columns.map(({ name }) => [name, null]));
    this.#blankBytes = jsonBytes(this.#blankRow);
    return columns;
  }

  /** `bytes` is a rough size. The exact one is worked out only for a row that could be past the limit. */
  rowOf({ cells, offset }: CsvRecord): { data: JsonObject; bytes: number } {
    const data = { ...this.#blankRow };
    let bytes = this.#blankBytes;
    for (const source of this.#sources) {
      const cell = cells[source.position] ?? "";
      data[source.column.name] = this.#valueOf(source, this.#layout.spaced ? cell.trimStart() : cell, offset);
      bytes += cell.length;
    }
    if (bytes * MOST_BYTES_PER_CHARACTER > this.options.limits.rowBytes) {
      this.#assertWithin("rowBytes", jsonBytes(data), offset);
    }
    return { data, bytes };
  }

  #valueOf({ column, read, seen }: Source, cell: string, offset: number): unknown {
    const value = read(cell);
    const expected = unfit(column, value, this.options.strict);
    if (expected) {
      throw this.#csv.problem(offset, `has ${quoted(cell)} under ${column.name}, which must be ${expected}`);
    }
    const key = seen ? keyOf(column, value) : null;
    if (!seen || key === null) return value;
    const earlier = seen.get(key);
    if (earlier !== undefined) {
      const problem = `repeats the ${column.name} of line ${this.#csv.lineAt(earlier)}, which must be unique`;
      throw this.#csv.problem(offset, problem, "DUPLICATE_UNIQUE_VALUE");
    }
    seen.set(key, offset);
    return value;
  }

  #assertWithin(limit: "importRows" | "rowBytes", size: number, offset: number): void {
    const most = this.options.limits[limit];
    if (size <= most) return;
    const unit = limit === "rowBytes" ? "bytes in a row" : "rows";
    const problem = `is past the limit of ${most} ${unit} (${limitSettings[limit].variable})`;
    throw this.#csv.problem(offset, problem, "PAYLOAD_TOO_LARGE");
  }
}
