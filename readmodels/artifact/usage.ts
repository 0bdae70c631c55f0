import { Agent } from "../../domain/agent/state.ts";
import type { Usage } from "../../domain/artifact/lifecycle.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import type { World } from "../scope.ts";
import { widen } from "../subject.ts";
import { artifactSubject } from "./subject.ts";

/** The ids of the artifacts that an agent cannot be loaded or mounted without. */
export const partsOf = ({ parts }: Agent) => parts.map((part) => part.artifactId);

/** An agent is made of its owner's artifacts alone. */
export async function withUsage<Of extends Artifact>(artifact: Of, world: World): Promise<Of & Usage> {
  const agents = await world.find(Agent, { ownerId: artifact.ownerId });
  const users = agents.filter((agent) => partsOf(agent).includes(artifact.id));
  return { ...artifact, usedBy: users.map((agent) => agent.slug).sort() };
}

export const usedArtifactSubject = widen(artifactSubject, {
  load: (artifact, { world }) => withUsage(artifact, world),
  id: (artifact) => artifact.id,
});
