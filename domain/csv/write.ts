/** A spreadsheet runs text that begins like this as a formula, unless an apostrophe goes before it. */
const FORMULA = /^[=+\-@\t\r]/;

const cellText = (value: unknown) => (typeof value === "object" && value ? JSON.stringify(value) : value);

/** Answers a function that turns records into whole lines of CSV. */
export async function csvWriter() {
  const { default: Papa } = await import("papaparse");
  return (records: unknown[][]) => {
    const cells = records.map((record) => record.map(cellText));
    return `${Papa.unparse(cells, { escapeFormulae: FORMULA })}\r\n`;
  };
}
