import Type, { type Static } from "typebox";
import { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { USUAL_BYTES } from "../../domain/memory/size.ts";
import { Count, Nullable, Slug, Time, Uuid } from "../../domain/schema.ts";
import type { Theme } from "../../domain/theme/state.ts";
import { currentVersion } from "../artifact/content.ts";
import { Attributed, attributed, writerOf } from "../author.ts";
import { beginningOf } from "../memory/texts.ts";
import { MountReference, mountSubject } from "../mount/subject.ts";
import { referred, type Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { themeNamed } from "./lookup.ts";

export const ThemeEntry = Type.Object({
  slug: Type.String(),
  name: Nullable(Type.String()),
  isCurrent: Type.Boolean(),
  stateArtifactPublicId: Uuid,
  revision: Count,
  updatedAt: Time,
  archivedAt: Nullable(Time),
});

export const ThemeView = Type.Object({
  ...ThemeEntry.properties,
  summary: Type.String({ description: "The theme's state." }),
  ...Attributed.properties,
});

const entryOf = (theme: Theme, state: Artifact, { accountId }: AccountCaller): Static<typeof ThemeEntry> => ({
  slug: theme.slug,
  name: state.title === theme.slug ? null : state.title,
  isCurrent: theme.pinnedBy.includes(accountId),
  stateArtifactPublicId: state.id,
  revision: state.revision,
  updatedAt: state.updatedAt,
  archivedAt: theme.archivedAt,
});

export async function themeEntries(themes: Theme[], { world, caller }: Scope<AccountCaller>) {
  const states = await world.all(
    Artifact,
    themes.map(({ artifactId }) => artifactId),
  );
  return themes.flatMap((theme) => {
    const state = states.get(theme.artifactId);
    return state ? [entryOf(theme, state, caller)] : [];
  });
}

export const ThemeName = Type.Object({ mount: MountReference, slug: Slug });

/** Writes answer with this after their commit, so that no kept answer holds a state that may be erased. */
export async function themeView(
  { mount, slug }: Static<typeof ThemeName>,
  scope: Scope<AccountCaller>,
): Promise<Static<typeof ThemeView>> {
  const { world, blobs, caller } = scope;
  const theme = await themeNamed(await resolve(mountSubject, mount, scope), slug, scope);
  const current = await currentVersion(world, theme.artifactId);
  return {
    ...entryOf(theme, await referred(world, Artifact, theme.artifactId), caller),
    summary: await beginningOf(current, USUAL_BYTES, blobs),
    ...(await attributed(writerOf(current), scope)),
  };
}
