import sql from "sql-template-tag";
import type { Usage } from "../../domain/artifact/lifecycle.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import type { World } from "../scope.ts";
import { widen } from "../subject.ts";
import { artifactSubject } from "./subject.ts";

/** A condition on `agents` and `artifacts`: the agent has pinned the artifact. */
export const PINS = sql`agents.parts @> jsonb_build_array(jsonb_build_object('artifactId', artifacts.id))`;

export async function withUsage<Of extends Artifact>(artifact: Of, world: World): Promise<Of & Usage> {
  const agents = await world.query<{ slug: string }>(
    sql`select slug from artifacts join agents on ${PINS} where artifacts.id = ${artifact.id} order by slug limit 10`,
  );
  const usedBy = agents.map(({ slug }) => `the agent ${slug}`);
  const { attachedTo } = artifact;
  return { ...artifact, usedBy: attachedTo && !(await isDocument(artifact, world)) ? [attachedTo] : usedBy };
}

/** What people attached, and what sessions put out, as opposed to a mount's context, tables and memory. */
export async function isDocument({ id, type, attachedTo }: Artifact, world: World): Promise<boolean> {
  const [kind, holderId] = attachedTo?.split(":") ?? [];
  if (type === "table" || (kind !== "agent" && kind !== "mount")) return false;
  const uses = await world.query(sql`
    select from memories where attached_to = ${attachedTo} and artifact_id = ${id}
    union all select from themes where mount_id = ${holderId} and artifact_id = ${id}
    union all select from mounts where id = ${holderId} and context_id = ${id}`);
  return uses.length === 0;
}

export const usedArtifactSubject = widen(artifactSubject, {
  load: (artifact, { world }) => withUsage(artifact, world),
  id: (artifact) => artifact.id,
});
