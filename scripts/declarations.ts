import { readFileSync } from "node:fs";
import Type from "typebox";
import ts from "typescript";
import { errorCatalogue } from "../domain/errors.ts";
import { catalog } from "../src/catalog.ts";
import { model } from "../src/model.ts";
import { standard } from "../src/schema/json-schema.ts";
import { block, docComment, notation } from "../src/schema/notation.ts";
import { pagingOf } from "../src/schema/paging.ts";

const member = (name: string, type: string, summary?: string) =>
  `${docComment(summary)}${JSON.stringify(name)}: ${type};`;

const operations = catalog.map(({ name, summary, input, output }) => {
  const parts = [`input: ${notation(standard(input))};`, `data: ${notation(standard(output))};`];
  return member(name, block(parts), summary);
});

const items = catalog.flatMap((operation) => {
  const paging = pagingOf(operation);
  return paging ? [member(operation.name, notation(paging.item))] : [];
});

const events = model.eventTypes.map(({ type, structure }) =>
  member(type, notation(standard(Type.Object(structure)))),
);

/** `client/catalog.ts` with every type spelled out, so that a user's compiler needs neither TypeBox nor the engine. */
const spelledOut = `export interface Operations ${block(operations)}

export interface Items ${block(items)}

export interface Events ${block(events)}

export type ErrorCode = ${notation({ enum: Object.keys(errorCatalogue) })};
`;

function declared(module: string): string {
  const { outputText, diagnostics: [problem] = [] } = ts.transpileDeclaration(
    readFileSync(`client/${module}.ts`, "utf8"),
    { reportDiagnostics: true },
  );
  if (problem)
    throw new Error(`client/${module}.ts: ${ts.flattenDiagnosticMessageText(problem.messageText, " ")}`);
  return outputText.replace(/(from "\.\/\w+)\.ts"/g, '$1.js"');
}

/** The client's declaration files, by path. */
export const declarations: Record<string, string> = {
  "dist/catalog.d.ts": spelledOut,
  ...Object.fromEntries(
    ["index", "error", "types"].map((module) => [`dist/${module}.d.ts`, declared(module)]),
  ),
};
