import { refuse } from "../errors.ts";
import { type Column, isColumnName, MAX_NAME_LENGTH } from "../table/column.ts";
import { type CsvRecord, type CsvText, filledCount, isFilled } from "./records.ts";
import { DECIMAL_POINT } from "./spellings.ts";

export interface Layout {
  /** By position. Where there is no name, there must be no values. */
  names: (string | undefined)[];
  /** The record that holds the names, if one does. */
  header?: CsvRecord;
  /** Where the table begins, with its header. */
  start: number;
  /** A space follows every delimiter, and is no part of the next cell. */
  spaced?: boolean;
}

const numbered = (index: number) => `col_${index + 1}`;

/** A cell may be wrapped over several lines, but a name is one. */
const nameIn = (cell: string) => cell.trim().replace(/\s*[\n\t]\s*/g, " ");

/** The names come from the file's header, or else from `schema` by position, or else are numbered. */
export function layoutOf(csv: CsvText, headers: boolean, schema: Column[] | undefined): Layout {
  const sample = csv.sample();
  const [first] = sample;
  if (!first) throw refuse("INVALID_CSV", "The CSV is empty.");
  if (headers) return underHeader(csv, sample, first);
  const width = sample.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const names = schema?.map(({ name }) => name) ?? Array.from({ length: width }, (_, at) => numbered(at));
  const repeatsSchema = schema && names.every((name, at) => name === nameIn(first.cells[at] ?? ""));
  return { names, header: repeatsSchema ? first : undefined, start: first.offset };
}

/** Data frames are saved with their row labels first, under no name. */
const beginsWithLabels = ({ cells }: CsvRecord, next: CsvRecord | undefined) =>
  !isFilled(cells[0]) && isFilled(next?.cells[0]);

/** Lines of a single cell above a wider table are its title. */
function findHeader(sample: CsvRecord[], first: CsvRecord) {
  const at = sample.findIndex(
    (record, index) => filledCount(record.cells) > 1 || beginsWithLabels(record, sample[index + 1]),
  );
  const header = sample[at] ?? first;
  return { header, labelled: beginsWithLabels(header, sample[at + 1]) };
}

function underHeader(csv: CsvText, sample: CsvRecord[], first: CsvRecord): Layout {
  const { header, labelled } = findHeader(sample, first);
  const { cells, offset } = header;
  const names = cells.map((cell) => nameIn(cell) || undefined);
  if (labelled) names[0] = numbered(0);

  // A number other than a year is data, so what looked like a title was the header of a single column.
  if (
    header !== first &&
    cells.some((cell) => DECIMAL_POINT.read(cell) !== undefined && !/^\d{4}$/.test(cell))
  ) {
    throw csv.problem(
      offset,
      "has more cells than the header above it. Quote a cell that holds the delimiter",
    );
  }
  const seen = new Set<string>();
  for (const name of names.filter((each) => each !== undefined)) {
    if (!isColumnName(name)) {
      throw csv.problem(offset, `must name each column in at most ${MAX_NAME_LENGTH} printable characters`);
    }
    if (seen.has(name)) throw csv.problem(offset, `names the column ${JSON.stringify(name)} twice`);
    seen.add(name);
  }
  const spaced = cells.length > 1 && cells.slice(1).every((cell) => cell.startsWith(" "));
  return { names, header, start: offset, spaced };
}
