import Type, { type Static } from "typebox";
import { invalid, refuse } from "../errors.ts";
import { shaped } from "../problems.ts";
import { Fields, type JsonObject, Line, Uuid } from "../schema.ts";

const MOST_BINDINGS = 32;

const KEY = /^[a-z][a-z0-9_-]{0,63}$/;

/** The types of artifact that a surface can be bound to. */
export const BINDABLE_TYPES = ["markdown", "html", "code", "text", "json"] as const;

export type Permission = "read" | "update" | "append";

const TablePermissions = Type.Array(Type.Enum(["read", "update", "append"]), { minItems: 1, maxItems: 3 });
const TextPermissions = Type.Array(Type.Enum(["read", "update"]), { minItems: 1, maxItems: 2 });

export const TableBinding = Fields({
  kind: Type.Literal("mount_table"),
  mountId: Uuid,
  table: Line(64),
  permissions: TablePermissions,
});
export type TableBinding = Static<typeof TableBinding>;

export const ArtifactBinding = Fields({
  kind: Type.Literal("artifact"),
  artifactId: Uuid,
  permissions: TextPermissions,
});
export type ArtifactBinding = Static<typeof ArtifactBinding>;

export type Binding = TableBinding | ArtifactBinding;

/** All that a surface can reach, by the keys that its script uses. */
export const Bindings = Type.Record(Type.String(), Type.Union([TableBinding, ArtifactBinding]));
export type Bindings = Record<string, Binding>;

/** In a manifest, bindings name what each new mount will have, and so hold no id. */
export const DeclaredBindings = Type.Record(
  Type.String({ pattern: KEY.source }),
  Type.Union([
    Fields({ kind: Type.Literal("mount_table"), table: Line(64), permissions: TablePermissions }),
    Fields({ kind: Type.Literal("memory_artifact"), logicalAlias: Line(128), permissions: TextPermissions }),
    Fields({ kind: Type.Literal("mount_context"), permissions: TextPermissions }),
  ]),
  { additionalProperties: false, maxProperties: MOST_BINDINGS },
);
export type DeclaredBindings = Static<typeof DeclaredBindings>;

/** Checks each binding against its own kind, so that a mistake is named exactly. */
export function bindingsIn(given: JsonObject = {}): Bindings {
  const entries = Object.entries(given);
  if (entries.length === 0) throw refuse("BINDINGS_REQUIRED", "A surface needs at least one binding.");
  if (entries.length > MOST_BINDINGS) throw invalid("bindings", `are past the limit of ${MOST_BINDINGS}`);
  for (const [key, binding] of entries) {
    const path = ["bindings", key];
    if (!KEY.test(key))
      throw invalid(path, "must have a key of lowercase letters, digits, - or _, starting with a letter");
    const schema = [TableBinding, ArtifactBinding].find(
      ({ properties }) => properties.kind.const === Object(binding).kind,
    );
    if (!schema) throw invalid([...path, "kind"], "must be one of mount_table, artifact");
    shaped(schema, binding, ...path);
  }
  return given as Bindings;
}

/** The binding under a key, provided that it is of that kind and has that permission. */
export function granted<Kind extends Binding["kind"]>(
  { bindings }: { bindings: Bindings },
  key: string,
  kind: Kind,
  permission: Permission,
) {
  const binding = Object.hasOwn(bindings, key) ? bindings[key] : undefined;
  if (binding?.kind !== kind) throw refuse("BINDING_DENIED", `The surface has no ${kind} binding ${key}.`);
  if (!binding.permissions.some((each) => each === permission))
    throw refuse("BINDING_DENIED", `The binding ${key} does not have the permission ${permission}.`);
  return binding as Extract<Binding, { kind: Kind }>;
}

/** A name as a binding's key or a surface's alias: `Q3 Leads!` becomes `q3-leads`. */
export const keyFrom = (name: string, otherwise: string) =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, "-")
    .replace(/^[^a-z]+/, "")
    .slice(0, 48)
    .replace(/-$/, "") || otherwise;
