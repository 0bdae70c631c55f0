import { isUuid } from "../schema.ts";
import { type Column, isColumnName, MAX_NAME_LENGTH } from "../table/column.ts";
import { needsLocalSetup, TOOL_KINDS } from "../tool/kinds.ts";
import { type Fault, fault, type Path, unless } from "./fault.ts";
import type { Manifest, MemoryTable, WorkflowTable } from "./manifest.ts";

/** The sections of a manifest that fit the schema. */
export type Sections = Partial<Manifest>;

/** `broken` sections have been reported already, and nothing can be concluded from their absence. */
type Rule = (sections: Sections, broken: Set<string>) => Fault[];

function repeats<Key extends string>(path: Path, items: Record<Key, string>[] = [], key: Key): Fault[] {
  const names = items.map((item) => item[key]);
  return names.flatMap((name, index) =>
    unless(names.indexOf(name) === index, [...path, index, key], `repeats ${name}`),
  );
}

const defaults = (items: { default?: boolean }[] = []) => items.filter((item) => item.default).length;

function columnFaults({ name, type, values, unique }: Column, path: Path): Fault[] {
  return [
    ...unless(isColumnName(name), [...path, "name"], `must be 1 to ${MAX_NAME_LENGTH} printable characters`),
    ...unless(type !== "enum" || values, [...path, "values"], "is required for an enum"),
    ...unless(type !== "json" || !unique, [...path, "unique"], "is not for a json column"),
  ];
}

const hasColumn = ({ schema }: MemoryTable | WorkflowTable, name?: string) =>
  schema.some((column) => column.name === name);

function tableFaults(table: MemoryTable | WorkflowTable, path: Path): Fault[] {
  return [
    ...table.schema.flatMap((column, index) => columnFaults(column, [...path, "schema", index])),
    ...repeats([...path, "schema"], table.schema, "name"),
    ...(table.uniqueKey ?? []).flatMap((name, index) =>
      unless(hasColumn(table, name), [...path, "uniqueKey", index], "names no column of the table"),
    ),
  ];
}

/** These words, and ids, share the slug's place in a URL. */
export const isReservedSlug = (slug: string) => ["me", "mine", "fork"].includes(slug) || isUuid(slug);

const names: Rule = (manifest) => [
  ...unless(!isReservedSlug(manifest.slug ?? ""), ["slug"], "is reserved"),
  ...repeats(["brain", "artifacts"], manifest.brain?.artifacts, "alias"),
  ...repeats(["commands"], manifest.commands, "name"),
  ...repeats(["memoryTables"], manifest.memoryTables, "slug"),
  ...repeats(["memoryArtifacts"], manifest.memoryArtifacts, "logicalAlias"),
  ...repeats(["workflowTables"], manifest.workflowTables, "slug"),
  ...repeats(["tools"], manifest.tools, "bind"),
  ...repeats(["workspaceBindings"], manifest.workspaceBindings, "name"),
  ...repeats(["connectionBindings"], manifest.connectionBindings, "name"),
  ...repeats(["surfaces"], manifest.surfaces, "alias"),
];

const instructions: Rule = ({ brain, commands, surfaces }, broken) => [
  ...unless(
    brain?.artifacts.length !== 0 || commands?.length || broken.has("commands"),
    ["brain", "artifacts"],
    "must name an artifact, unless the agent has commands",
  ),
  ...unless(defaults(commands) <= 1, ["commands"], "may have only one with default: true"),
  ...unless(defaults(surfaces) <= 1, ["surfaces"], "may have only one with default: true"),
];

const tables: Rule = ({ memoryTables = [], workflowTables = [] }) => [
  ...unless(
    memoryTables.length === 0 || defaults(memoryTables) === 1,
    ["memoryTables"],
    "must have exactly one table with default: true",
  ),
  ...memoryTables.flatMap((table, index) => tableFaults(table, ["memoryTables", index])),
  ...workflowTables.flatMap((table, index) => [
    ...tableFaults(table, ["workflowTables", index]),
    ...unless(
      !memoryTables.some(({ slug }) => slug === table.slug),
      ["workflowTables", index, "slug"],
      "is also the slug of a memory table",
    ),
  ]),
];

const references: Rule = ({ crossSessionReferences: wanted, memoryTables = [] }, broken) =>
  unless(
    !(wanted?.enabled || wanted?.eligibleFlag) ||
      broken.has("memoryTables") ||
      memoryTables.some(
        (table) => table.scope === "operator-private" && hasColumn(table, wanted.eligibleFlag),
      ),
    ["crossSessionReferences", "eligibleFlag"],
    "must name a column of an operator-private table",
  );

const tools: Rule = ({ tools = [], workflowTables = [], setupRunbook }, broken) =>
  tools.flatMap((tool, index) => {
    const path = ["tools", index];
    const tableFaults = (["binds", "params"] as const).flatMap((field) => {
      const table = tool[field]?.table;
      return unless(
        !table || broken.has("workflowTables") || workflowTables.some(({ slug }) => slug === table),
        [...path, field, "table"],
        `names ${table}, which is not in workflowTables`,
        "TOOL_BINDS_TABLE_NOT_FOUND",
      );
    });
    const implementations = TOOL_KINDS.get(tool.kind);
    if (!implementations) {
      const kinds = [...TOOL_KINDS.keys()].join(", ");
      return [
        fault([...path, "kind"], `must be one of ${kinds}`, "TOOL_KIND_NOT_REGISTERED"),
        ...tableFaults,
      ];
    }
    const ids = implementations.map(({ id }) => id);
    return [
      ...tableFaults,
      ...(tool.preferenceOverride ?? []).flatMap((id, place) =>
        unless(
          ids.includes(id),
          [...path, "preferenceOverride", place],
          `must be one of ${ids.join(", ")}`,
          "TOOL_PREFERENCE_OVERRIDE_INVALID",
        ),
      ),
      ...unless(
        tool.required === false ||
          setupRunbook ||
          broken.has("setupRunbook") ||
          !implementations.some(needsLocalSetup),
        path,
        "may need setting up on the operator's machine, so the manifest needs a setupRunbook",
        "SETUP_RUNBOOK_MISSING_FOR_REQUIRED_TOOLS",
      ),
    ];
  });

const inboundEmail: Rule = ({ inboundEmail }) =>
  unless(
    inboundEmail?.addressTemplate.includes("{mount_short_id}") ?? true,
    ["inboundEmail", "addressTemplate"],
    "must contain {mount_short_id}",
    "INBOUND_EMAIL_MISSING_MOUNT_SHORT_ID",
  );

const surfaceBindings: Rule = (
  { surfaces = [], memoryTables = [], workflowTables = [], memoryArtifacts = [] },
  broken,
) =>
  surfaces.flatMap(({ bindings = {} }, index) =>
    Object.entries(bindings).flatMap(([key, binding]) =>
      unless(
        broken.size > 0 ||
          binding.kind === "mount_context" ||
          (binding.kind === "mount_table"
            ? [...memoryTables, ...workflowTables].some(({ slug }) => slug === binding.table)
            : memoryArtifacts.some(({ logicalAlias }) => logicalAlias === binding.logicalAlias)),
        ["surfaces", index, "bindings", key],
        "names a table or a memory that the manifest does not declare",
      ),
    ),
  );

export const RULES = [names, instructions, tables, references, tools, inboundEmail, surfaceBindings];
