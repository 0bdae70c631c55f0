import Type, { type Static } from "typebox";
import type { AccountCaller } from "../../domain/caller.ts";
import { USUAL_BYTES } from "../../domain/memory/size.ts";
import { Nullable } from "../../domain/schema.ts";
import type { Sitting } from "../../domain/session/guards.ts";
import { MemoryText, textWrapper } from "../memory/texts.ts";
import type { Scope } from "../scope.ts";
import { activeThemes } from "./lookup.ts";
import { ThemeEntry, themeEntries } from "./view.ts";

export const CompiledThemes = Type.Object({
  active: Type.Array(ThemeEntry),
  current: Nullable(Type.Object({ slug: Type.String(), ...MemoryText.properties })),
});

/** Only the current theme comes with its state. */
export async function compileThemes(
  { agent, mount }: Sitting,
  scope: Scope<AccountCaller>,
): Promise<Static<typeof CompiledThemes> | undefined> {
  if (!agent.manifest.themes) return undefined;
  const active = await themeEntries(await activeThemes(mount, scope), scope);
  const current = active.find(({ isCurrent }) => isCurrent);
  if (!current) return { active, current: null };
  const { slug, stateArtifactPublicId: artifactId } = current;
  const wrapped = await textWrapper([artifactId], scope);
  const state = await wrapped({ artifactId, maxBytes: USUAL_BYTES }, "memory-theme", { slug });
  return { active, current: { slug, ...state } };
}
