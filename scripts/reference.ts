import pretty from "json-stringify-pretty-compact";
import { LOCAL_ORIGIN } from "../cli/config/config.ts";
import { errorCatalogue } from "../domain/errors.ts";
import { catalog, type Operation } from "../src/catalog.ts";
import { skill } from "../src/guide/skill.ts";
import { WHO } from "../src/schema/callers.ts";
import { schemaFiles } from "../src/schema/documents.ts";

const table = (headings: string[], rows: string[][]) =>
  [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");

function operationRow({ name, summary, routes, access, input }: Operation): string[] {
  const required: string[] = input.required ?? [];
  const fields = Object.keys(input.properties).map(
    (field) => `\`${field}${required.includes(field) ? "" : "?"}\``,
  );
  return [
    `\`${name}\``,
    routes.map((route) => `\`${route}\``).join("<br>"),
    WHO[access],
    fields.join(" "),
    summary,
  ];
}

const api = `# HTTP API

\`npm run docs\` writes this page from the catalog. [Calls](calls.md) describes the envelope and the headers.

An operation has one flat input. \`:name\` in a route is the field of that name; the other fields go in the
query of a GET, and in the JSON body of anything else. \`?\` marks a field that may be left out.

${table(["Operation", "Route", "Caller", "Input", "What it does"], catalog.map(operationRow))}`;

const errors = `# Errors

\`npm run docs\` writes this page from the error catalogue. More codes may be added in any release.

${table(
  ["Code", "Status", "Retryable", "How to fix it"],
  Object.entries(errorCatalogue)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([code, { status, retryable, fix }]) => [`\`${code}\``, `${status}`, retryable ? "yes" : "", fix]),
)}`;

export const SCHEMA_FOLDER = "docs/schema/v1";

const schemas = [...schemaFiles()].map(([path, document]) => [
  `${SCHEMA_FOLDER}/${path}`,
  `${pretty(document, { maxLength: 120 })}\n`,
]);

/** The pages that are written from the code, by path. */
export const referencePages: Record<string, string> = {
  "docs/api.md": api,
  "docs/errors.md": errors,
  "SKILL.md": skill(LOCAL_ORIGIN),
  ...Object.fromEntries(schemas),
};
