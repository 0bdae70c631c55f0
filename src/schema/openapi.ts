import manifest from "../../package.json" with { type: "json" };
import { type Access, Bytes } from "../../readmodels/operation.ts";
import { catalog, type Operation } from "../catalog.ts";
import { WHO } from "./callers.ts";
import { failureSchema, successSchema } from "./envelope.ts";
import { type JsonSchema, standard } from "./json-schema.ts";

const header = (name: string, description: string) => ({
  name,
  in: "header",
  description,
  schema: { type: "string" },
});

const json = (schema: JsonSchema) => ({ "application/json": { schema } });

const components = {
  securitySchemes: {
    bearer: { type: "http", scheme: "bearer", description: "An API key, or an operator's login." },
    link: { type: "apiKey", in: "query", name: "cap", description: "The token of a share link." },
  },
  parameters: {
    key: header("Idempotency-Key", "Under one key, a write is applied at most once."),
    run: header("X-Rip-Run", "The run to write in."),
    account: header("X-Rip-Account", "The supervised account that an operator acts as."),
  },
  responses: { failure: { description: "A refusal, or a fault.", content: json(failureSchema) } },
};

const component = (path: string) => ({ $ref: `#/components/${path}` });

const securityOf = (access: Access) => [
  { bearer: [] },
  ...(access === "guest" || access === "anyone" ? [{ link: [] }] : []),
  ...(access === "anyone" ? [{}] : []),
];

const parametersIn = (path: string): string[] => path.match(/(?<=\/:)\w+/g) ?? [];

/** OpenAPI has no style for `filter.name=value`, so the keys of such an object carry the field's name. */
function queryParameter(name: string, schema: JsonSchema, required: boolean) {
  const isRecord = schema.type === "object";
  const description = isRecord ? `Each key is \`${name}.\` and then a name.` : schema.description;
  return { name, in: "query", required, description, explode: isRecord, schema };
}

/** `template` is the path as the document names it, which may call the parameters otherwise than `path` does. */
function describe(operation: Operation, method: string, path: string, template: string) {
  const { name, summary, kind, access, output } = operation;
  const { properties = {}, required = [], ...input } = standard(operation.input);
  const inPath = parametersIn(path);
  const rest = Object.entries(properties).filter(([field]) => !inPath.includes(field));
  const needed = required.filter((field) => !inPath.includes(field));
  const body = { ...input, required: needed, properties: Object.fromEntries(rest) };
  const hasBody = method !== "GET";
  const content = output === Bytes ? { "*/*": {} } : json(successSchema(name, standard(output)));
  return {
    tags: [areaOf(name)],
    summary,
    description: `Called by ${WHO[access]}.`,
    security: securityOf(access),
    parameters: [
      ...parametersIn(template).map((named, index) => ({
        name: named,
        in: "path",
        required: true,
        description: `The input's \`${inPath[index]}\`.`,
        schema: properties[inPath[index] ?? ""],
      })),
      ...(hasBody
        ? []
        : rest.map(([field, schema]) => queryParameter(field, schema, needed.includes(field)))),
      ...(kind === "write" ? [component("parameters/key")] : []),
      component("parameters/run"),
      component("parameters/account"),
    ],
    requestBody:
      hasBody && rest.length > 0 ? { required: needed.length > 0, content: json(body) } : undefined,
    responses: { 200: { description: "Success.", content }, default: component("responses/failure") },
  };
}

export const areaOf = (name: string) => name.replace(/\..*/, "");

/** The catalog as an OpenAPI 3.1 document. */
export function openApiDocument(publicUrl: string) {
  const paths: Record<string, Record<string, object>> = {};
  // Paths that differ only in the names of their parameters are one path to OpenAPI.
  const templates = new Map<string, string>();
  for (const operation of catalog) {
    for (const [index, route] of operation.routes.entries()) {
      const [method = "", path = ""] = route.split(" ");
      const shape = path.replace(/:\w+/g, ":");
      const template = templates.get(shape) ?? path;
      templates.set(shape, template);
      const key = template.replace(/:(\w+)/g, "{$1}");
      const operationId = index === 0 ? operation.name : `${operation.name}.${index + 1}`;
      const described = { operationId, ...describe(operation, method, path, template) };
      paths[key] = { ...paths[key], [method.toLowerCase()]: described };
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: "Riplog", version: manifest.version, description: manifest.description },
    servers: [{ url: publicUrl }],
    paths,
    components,
  };
}
