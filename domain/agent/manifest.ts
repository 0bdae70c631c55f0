import Type, { type Static } from "typebox";
import { ArtifactAlias } from "../artifact/alias.ts";
import { Line, Slug } from "../schema.ts";
import { Column } from "../table/column.ts";

export const MemoryScope = Type.Enum(["shared", "team", "operator-private"]);
export type MemoryScope = Static<typeof MemoryScope>;

const MemoryTable = Type.Object({
  slug: Slug,
  scope: MemoryScope,
  default: Type.Optional(Type.Boolean()),
  schema: Type.Array(Column, { minItems: 1, maxItems: 200 }),
});
export type MemoryTable = Static<typeof MemoryTable>;

/** Keys that it does not name are kept as they are. */
export const Manifest = Type.Object({
  manifestVersion: Type.Optional(Type.Literal(1)),
  slug: Slug,
  display: Type.Object({
    displayName: Line(200),
    tagline: Type.Optional(Type.String({ maxLength: 500 })),
    description: Type.Optional(Type.String({ maxLength: 10_000 })),
    capabilities: Type.Optional(Type.Array(Type.String({ maxLength: 500 }), { maxItems: 50 })),
  }),
  brain: Type.Object({
    artifacts: Type.Array(Type.Object({ alias: ArtifactAlias, role: Slug }), { minItems: 1, maxItems: 50 }),
  }),
  memoryTables: Type.Optional(Type.Array(MemoryTable, { maxItems: 50 })),
  mountIntake: Type.Optional(Type.Object({ starterArtifactAlias: ArtifactAlias })),
  session: Type.Optional(
    Type.Object({ ttlHours: Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: 24 * 365 })) }),
  ),
});
export type Manifest = Static<typeof Manifest>;
