import { isJsonObject } from "../json.ts";
import type { JsonObject } from "../schema.ts";

type Change = (fields: JsonObject) => JsonObject;

/** Gives keys their present names. An older key that stands beside its successor is left as it is. */
const renaming =
  (names: Record<string, string>): Change =>
  (fields) =>
    Object.fromEntries(
      Object.entries(fields).map(([key, value]) => {
        const name = Object.hasOwn(names, key) ? names[key] : undefined;
        return [name && !(name in fields) ? name : key, value];
      }),
    );

/** Changes the object under a key, or each object of the list there. Anything else is for the schema to refuse. */
const within =
  (key: string, ...changes: Change[]): Change =>
  (fields) => {
    const each = (value: unknown) => (isJsonObject(value) ? applied(changes, value) : value);
    const value = fields[key];
    return value ? { ...fields, [key]: Array.isArray(value) ? value.map(each) : each(value) } : fields;
  };

const applied = (changes: Change[], fields: JsonObject) =>
  changes.reduce((changed, change) => change(changed), fields);

const privateScope: Change = (fields) =>
  fields.scope === "agent" ? { ...fields, scope: "operator-private" } : fields;

const bothAliases: Change = (fields) => {
  const only = fields.logicalAlias ?? fields.alias;
  return only === undefined ? fields : { alias: only, logicalAlias: only, ...fields };
};

const starter = renaming({ starterAssetAlias: "starterArtifactAlias" });
const table = renaming({ collection: "table" });

const CHANGES = [
  renaming({
    memoryCollections: "memoryTables",
    memoryAssets: "memoryArtifacts",
    workflowCollections: "workflowTables",
  }),
  within("brain", renaming({ assets: "artifacts" })),
  within(
    "memoryTables",
    privateScope,
    renaming({ collectionArtifactAlias: "tableArtifactAlias" }),
    renaming({ collectionAssetAlias: "tableArtifactAlias" }),
  ),
  within("memoryArtifacts", privateScope, bothAliases),
  within("mountIntake", starter),
  within("themes", privateScope, starter),
  within("session", renaming({ produceArtifact: "produceSessionOutput" })),
  within("tools", within("binds", table), within("params", table)),
];

/** A manifest of any age, in today's spelling. */
export const modernized = (manifest: JsonObject) => applied(CHANGES, manifest);
