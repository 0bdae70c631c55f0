import Type, { type Static, type TSchema } from "typebox";
import { ArtifactAlias } from "../artifact/alias.ts";
import { Count, Line, Matching, Slug } from "../schema.ts";
import { DeclaredBindings } from "../surface/binding.ts";
import { Column } from "../table/column.ts";

// Every object here is open: keys that it does not name are kept as they are.

const { Optional } = Type;
const Text = (maxLength: number) => Type.String({ maxLength });
const List = <Item extends TSchema>(item: Item, maxItems = 50) => Type.Array(item, { maxItems });
const Flag = Optional(Type.Boolean());

/** What a manifest calls one of its own tables, commands, tools or slots. */
const Name = Matching(
  /^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$/,
  "1 to 64 letters, digits, hyphens or underscores, starting with a letter or digit",
);

const Schema = Type.Array(Type.Object(Column.properties), { minItems: 1, maxItems: 200 });

export const MemoryScope = Type.Enum(["shared", "team", "operator-private"]);
export type MemoryScope = Static<typeof MemoryScope>;

export const Display = Type.Object({
  displayName: Line(200),
  tagline: Optional(Text(500)),
  description: Optional(Text(10_000)),
  capabilities: Optional(List(Text(500))),
});
export type Display = Static<typeof Display>;

const AgentCommand = Type.Object({
  name: Name,
  description: Optional(Text(2000)),
  playbook: ArtifactAlias,
  default: Flag,
  scheduleHint: Optional(Text(200)),
});
export type AgentCommand = Static<typeof AgentCommand>;

const MemoryTable = Type.Object({
  slug: Name,
  scope: MemoryScope,
  default: Flag,
  schema: Schema,
  /** The columns that together identify a row. */
  uniqueKey: Optional(List(Type.String(), 20)),
  slugTemplate: Optional(Line(200)),
  tableArtifactAlias: Optional(ArtifactAlias),
});
export type MemoryTable = Static<typeof MemoryTable>;

const MemoryArtifact = Type.Object({
  /** What a rewrite addresses. */
  logicalAlias: ArtifactAlias,
  /** Where it differs from `logicalAlias`, the artifact whose text the memory starts as. */
  alias: ArtifactAlias,
  scope: MemoryScope,
  purpose: Optional(Text(2000)),
  maxBytes: Optional(Type.Integer({ minimum: 1, maximum: Number.MAX_SAFE_INTEGER })),
  rewriteRateLimit: Optional(Type.Object({ perSessionMax: Optional(Count) })),
});
export type MemoryArtifact = Static<typeof MemoryArtifact>;

const WorkflowTable = Type.Object({
  slug: Name,
  scope: Optional(Type.Enum(["mount-shared"])),
  slugTemplate: Optional(Line(200)),
  schema: Schema,
  uniqueKey: MemoryTable.properties.uniqueKey,
  tags: Optional(List(Line(64), 20)),
});
export type WorkflowTable = Static<typeof WorkflowTable>;

const NamesTable = Optional(Type.Object({ table: Optional(Name) }));

const DeclaredTool = Type.Object({
  kind: Line(64),
  bind: Name,
  /** True unless given. */
  required: Flag,
  binds: NamesTable,
  params: NamesTable,
  preferenceOverride: Optional(List(Line(64), 20)),
  /** Not acted on: the mode follows from the implementation. */
  execution: Optional(Type.Enum(["backend", "harness", "harness-aliased", "auto"])),
});
export type DeclaredTool = Static<typeof DeclaredTool>;

const WorkspaceSlot = Type.Object({
  name: Name,
  access: Type.Enum(["read", "read-write"]),
  purpose: Optional(Text(2000)),
});
export type WorkspaceSlot = Static<typeof WorkspaceSlot>;

const ConnectionSlot = Type.Object({ name: Name, purpose: Optional(Text(2000)), required: Flag });
export type ConnectionSlot = Static<typeof ConnectionSlot>;

const DeclaredSurface = Type.Object({
  alias: Name,
  title: Optional(Line(500)),
  htmlArtifactAlias: ArtifactAlias,
  default: Flag,
  bindings: Optional(DeclaredBindings),
});
export type DeclaredSurface = Static<typeof DeclaredSurface>;

const Themes = Type.Object({
  scope: Type.Enum(["operator-private", "team"]),
  examples: Optional(List(Matching(/^[a-z0-9-]{2,64}$/, "2 to 64 lowercase letters, digits or hyphens"), 16)),
  starterArtifactAlias: Optional(ArtifactAlias),
});

const CrossSessionReferences = Type.Object({
  enabled: Flag,
  eligibleFlag: Optional(Line(128)),
  recentWindowDays: Optional(Type.Integer({ minimum: 0, maximum: 3650 })),
  paraphraseRequired: Flag,
  leadWithOnFirstTurn: Flag,
});

const SessionRules = Type.Object({
  ttlHours: Optional(Type.Number({ exclusiveMinimum: 0, maximum: 24 * 365 })),
  rateLimit: Optional(Type.Object({ perAgentPerHour: Optional(Count), perAgentPerDay: Optional(Count) })),
  produceSessionOutput: Flag,
});

export const OwnWorkspace = Type.Object({
  maturityStates: Optional(List(Line(64), 20)),
  promotionRule: Optional(Matching(/^min-backlinks-\d{1,4}$/, "min-backlinks-N, where N is a number")),
});

/** A manifest in today's spelling, as `modernized` leaves it. */
export const Manifest = Type.Object({
  manifestVersion: Optional(Type.Enum([1])),
  kind: Optional(Type.Enum(["agent", "skill"])),
  slug: Slug,
  display: Display,
  brain: Type.Object({ artifacts: List(Type.Object({ alias: ArtifactAlias, role: Name })) }),
  commands: Optional(List(AgentCommand)),
  memoryTables: Optional(List(MemoryTable)),
  memoryArtifacts: Optional(List(MemoryArtifact)),
  mountIntake: Optional(Type.Object({ starterArtifactAlias: ArtifactAlias })),
  teamContext: Optional(Type.Enum(["ignored", "supported", "recommended"])),
  harnessRequirements: Optional(List(Line(100))),
  session: Optional(SessionRules),
  invocationSurfaces: Optional(List(Type.Object({ kind: Line(64), label: Optional(Text(200)) }))),
  themes: Optional(Themes),
  crossSessionReferences: Optional(CrossSessionReferences),
  tools: Optional(List(DeclaredTool)),
  setupRunbook: Optional(Type.Object({ alias: ArtifactAlias })),
  workflowTables: Optional(List(WorkflowTable)),
  inboundEmail: Optional(Type.Object({ addressTemplate: Line(254) })),
  workspace: Optional(OwnWorkspace),
  workspaceBindings: Optional(List(WorkspaceSlot)),
  connectionBindings: Optional(List(ConnectionSlot)),
  surfaces: Optional(List(DeclaredSurface)),
});
export type Manifest = Static<typeof Manifest>;

/** A declared table's columns, without whatever else its author noted on them. */
export const columnsOf = ({ schema, uniqueKey }: MemoryTable | WorkflowTable): Column[] =>
  schema.map(({ name, type, values, unique }) => ({
    name,
    type,
    ...(values && { values }),
    ...(unique && { unique }),
    ...(uniqueKey?.includes(name) && { inKey: true }),
  }));
