import { plural } from "../../domain/text.ts";
import { artifactIn } from "../artifact/reference.ts";
import { command } from "../command.ts";
import { clip, details, plain } from "../render.ts";

/** A whole bindings file, to be pasted. */
const bindingsText = (each: { recommendedBindingKey: string; recommendedBinding: object }) =>
  JSON.stringify({ [each.recommendedBindingKey]: each.recommendedBinding });

export const inspectMount = command({
  summary: "Describe a mount's tables for a surface: columns, sample rows and bindings.",
  example: "rip mount inspect scout",
  args: ["mount"],
  run: ({ args, client }) => client.call("mount.inspect", args),
  text: ({ mount, tables }) =>
    [
      plain(`${mount.title} (${mount.id}) has ${plural(tables.length, "table")}.`),
      ...tables.map((table) =>
        details(`${table.slug} (${table.scope}, ${plural(table.rowCount, "row")})`, {
          Columns: table.schema
            .map(({ name, type, values }) => `${name}: ${values?.join("|") ?? type}`)
            .join(", "),
          Bindings: bindingsText(table),
          SDK: table.sdkExamples[0],
        }),
      ),
    ].join("\n\n"),
});

export const inspectArtifact = command({
  summary: "Describe a text artifact for a surface: its beginning and its binding.",
  example: "rip artifact inspect notes",
  args: ["artifact"],
  run: ({ args, client }) => client.call("artifact.inspect", { artifact: artifactIn(args.artifact) }),
  text: (artifact) =>
    details(plain(`${artifact.title} (${artifact.type}, ${artifact.editable ? "editable" : "read-only"})`), {
      Begins: clip(artifact.contentPreview, 200),
      Bindings: bindingsText(artifact),
      SDK: artifact.sdkExamples[0],
    }),
});
