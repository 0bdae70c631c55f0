import { basename, extname } from "node:path";
import { refuse } from "../../domain/errors.ts";
import { unchecked } from "../client/operations.ts";
import { type FlagValues, text, toggle } from "../command.ts";
import { inlineJson, readBytes, readJson } from "../files.ts";

/** The flags of `artifact publish` that only a table takes. */
export const tableFlags = {
  schema: text("json", 'A table\'s columns, as [{"name":…,"type":…,"unique":…}].'),
  strict: toggle("Have the table refuse unknown columns and values of the wrong type."),
  "from-csv": toggle("Fill the table from the file, which is CSV and not a schema."),
  headers: toggle("The CSV's first row names the columns."),
};

type Given = FlagValues<typeof tableFlags> & { content?: string };

/** A spreadsheet's "Unicode text" is UTF-16. */
async function readCsv(path: string): Promise<string> {
  const { decode } = await import("whatwg-encoding");
  return decode(await readBytes(path), "UTF-8");
}

/** What a new table is made from, with the title that it has unless it is given one. */
export async function tableSource(file: string | undefined, flags: Given) {
  const { strict, headers, "from-csv": from_csv } = flags;
  const isCsv = from_csv || headers || /\.[ct]sv$/i.test(file ?? "");
  const inline = isCsv ? "content" : "schema";
  if (file !== undefined && flags[inline] !== undefined) {
    throw refuse("INVALID_ARGS", `A file and --${inline} were both given.`);
  }
  let content = flags.content === "-" ? await readCsv("-") : flags.content;
  let schema = flags.schema === undefined ? undefined : await inlineJson(flags.schema, "schema");
  if (file !== undefined && isCsv) content = await readCsv(file);
  else if (file !== undefined) schema = await readJson(file);
  const title = isCsv && file && file !== "-" ? basename(file, extname(file)) : "Untitled Table";
  return { title, content, schema: unchecked(schema), strict, from_csv, headers };
}
