import { canChange } from "../../domain/artifact/rights.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import {
  type ArtifactBinding,
  BINDABLE_TYPES,
  type Bindings,
  type TableBinding,
} from "../../domain/surface/binding.ts";
import { artifactSubject } from "../artifact/subject.ts";
import { mountSubject } from "../mount/subject.ts";
import { canEditRows, tablesOf } from "../mount/table-lookup.ts";
import type { Scope } from "../scope.ts";

// A binding only narrows its owner's rights, so what it names is looked up as the caller on every use.

const gone = (key: string, what: string) =>
  refuse("BINDING_RESOURCE_NOT_FOUND", `The binding ${key} names no ${what} that you can see.`);

export async function boundTable(key: string, { mountId, table: slug }: TableBinding, scope: Scope) {
  const mount = await mountSubject.find(mountId, scope);
  const found = mount && (await tablesOf(mount, scope)).find((each) => each.slug === slug);
  if (!mount || !found) throw gone(key, "mount's table");
  return { mount, table: found.table };
}

export function bindableType({ type }: Artifact) {
  const bindable = BINDABLE_TYPES.find((each) => each === type);
  if (bindable) return bindable;
  throw refuse(
    "INVALID_ARTIFACT_TYPE",
    `A surface can use ${BINDABLE_TYPES.join(", ")} artifacts, not ${type}.`,
  );
}

export async function boundArtifact(key: string, { artifactId }: ArtifactBinding, scope: Scope) {
  const artifact = await artifactSubject.find(artifactId, scope);
  if (!artifact) throw gone(key, "artifact");
  return { ...artifact, type: bindableType(artifact) };
}

/** Refuses bindings that name what the caller cannot see, or ask for more than they may do. */
export async function assertBindable(bindings: Bindings, scope: Scope): Promise<void> {
  for (const [key, binding] of Object.entries(bindings)) {
    const editable =
      binding.kind === "artifact"
        ? canChange(await boundArtifact(key, binding, scope), scope.caller)
        : await canEditRows((await boundTable(key, binding, scope)).table, scope);
    if (!editable && binding.permissions.some((permission) => permission !== "read"))
      throw refuse("BINDING_DENIED", `You can read what the binding ${key} names, but not change it.`);
  }
}
