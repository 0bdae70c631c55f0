import { Artifact } from "../../domain/artifact/state.ts";
import type { Commit, StoredEvent } from "../../domain/commit.ts";
import { ArtifactShared, ArtifactUnshared, MemberLeft } from "../../domain/team/events.ts";
import { Team } from "../../domain/team/state.ts";
import { collaboratorsOf } from "../../domain/thread/collaborators.ts";
import { CollaboratorLeft } from "../../domain/thread/events.ts";
import type { World } from "../scope.ts";
import { teamsWith } from "../team/subject.ts";
import { findThread } from "../thread/subject.ts";

/** The entities that an event evolves, as `kind:id`. */
export type EvolvedBy = (event: StoredEvent) => string[];

const grantees = async ({ ownerId, teamIds }: Artifact, world: World) => [
  ownerId,
  ...(await teamsWith(world, teamIds)).flatMap((team) => team.members),
];

const membersOf = async (id: string, world: World) => (await world.get(Team, id))?.members;

/** Who has a grant to a subject now. Any other kind, and one that is gone, concerns only its owner. */
const audiences: Record<string, (id: string, world: World) => Promise<string[] | undefined>> = {
  team: membersOf,
  async artifact(id, world) {
    const artifact = await world.get(Artifact, id);
    return artifact && grantees(artifact, world);
  },
  async thread(id, world) {
    const thread = await findThread(world, id);
    if (!thread) return undefined;
    const artifact = thread.artifactId ? await world.get(Artifact, thread.artifactId) : undefined;
    if (artifact?.visibility !== "private") return collaboratorsOf(thread);
    const granted = await grantees(artifact, world);
    return collaboratorsOf(thread).filter((accountId) => granted.includes(accountId));
  },
  // Telling somebody of news is not itself news.
  webhook: async () => [],
};

/** The accounts that may be told of an event. For a recent one, it needs only cached entities. */
export async function audienceOf(
  event: StoredEvent,
  { subjects }: Commit,
  { world, evolvedBy }: { world: World; evolvedBy: EvolvedBy },
): Promise<string[]> {
  const { type, data } = event;
  const touched = evolvedBy(event).filter((subject) => subject in subjects);
  // A team is hidden from an artifact's other teams.
  if (type === ArtifactShared.type || type === ArtifactUnshared.type)
    return [
      ...touched.flatMap((each) => subjects[each] ?? []),
      ...((await membersOf(`${data.teamId}`, world)) ?? []),
    ];
  const audience: string[] = [];
  if (type === MemberLeft.type) audience.push(`${data.memberId}`);
  if (type === CollaboratorLeft.type) audience.push(`${data.collaboratorId}`);
  for (const subject of touched) {
    const [kind = "", id = ""] = subject.split(":");
    audience.push(...((await audiences[kind]?.(id, world)) ?? [subjects[subject] ?? []].flat()));
  }
  return audience;
}
