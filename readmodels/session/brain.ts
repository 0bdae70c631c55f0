import Type, { type Static } from "typebox";
import { partOf, partsOfKind } from "../../domain/agent/parts.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { Count, Nullable } from "../../domain/schema.ts";
import type { Sitting } from "../../domain/session/guards.ts";
import { wrap } from "../../domain/session/wrap.ts";
import { currentVersions, textOf, versionOf } from "../artifact/content.ts";
import { referred, type Scope } from "../scope.ts";

export const Brain = Type.Array(
  Type.Object({ alias: Type.String(), role: Type.String(), content: Type.String() }),
);

/** A command's playbook takes the place of the brain's own flow. */
export async function compileBrain(
  { agent, session }: Sitting,
  { world, blobs }: Scope,
): Promise<Static<typeof Brain>> {
  const playbook = session.command && partOf(agent, "playbook", session.command);
  const own = partsOfKind(agent, "brain");
  const parts = playbook ? [...own.filter(({ key }) => key !== "flow"), { ...playbook, key: "flow" }] : own;
  const versions = await currentVersions(
    world,
    parts.map(({ artifactId }) => artifactId),
  );
  return Promise.all(
    parts.map(async ({ alias, key: role, artifactId }) => {
      const version = versions.get(artifactId);
      const text = version ? await textOf(version, blobs) : null;
      return { alias, role, content: wrap("artifact", { role, alias }, text) };
    }),
  );
}

export const Context = Type.Object({
  alias: Nullable(Type.String()),
  version: Count,
  isEmpty: Type.Boolean(),
  content: Type.String(),
});

export async function compileContext(
  { mount }: Sitting,
  { world, blobs }: Scope,
): Promise<Static<typeof Context>> {
  const context = await referred(world, Artifact, mount.contextId);
  const current = await versionOf(world, context);
  const text = await textOf(current, blobs);
  const { alias } = context;
  const { version } = current;
  const isEmpty = text.trim() === "";
  const content = isEmpty
    ? wrap("mount-context", { "is-empty": "true" }, null)
    : wrap("mount-context", { alias: alias ?? "", version }, text);
  return { alias, version, isEmpty, content };
}
