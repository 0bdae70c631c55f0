import { maySeePast } from "../../domain/artifact/guards.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { invalid } from "../../domain/errors.ts";
import { enforce } from "../../domain/guard.ts";
import { asItStood, positionOf } from "../history/at.ts";
import type { Scope } from "../scope.ts";
import { resolve } from "../subject.ts";
import { artifactSubject } from "./subject.ts";

/** The artifact that a reference opens today, as it stood `at` some point if one is given. */
export async function artifactAt(
  { artifact, at, version }: { artifact: string; at?: string; version?: string },
  scope: Scope,
): Promise<Artifact> {
  if (at !== undefined && version) throw invalid("at", "cannot be given with version");
  const present = await resolve(artifactSubject, artifact, scope);
  if (at === undefined) return present;
  enforce([maySeePast], present, scope);
  return asItStood(Artifact, present, await positionOf(at, scope), scope);
}
