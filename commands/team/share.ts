import Type from "typebox";
import { ownsArtifact } from "../../domain/artifact/guards.ts";
import type { SharedArtifact } from "../../domain/artifact/rights.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { NewEvent } from "../../domain/event.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { ArtifactUnshared } from "../../domain/team/events.ts";
import { MAX_TEAMS_PER_ARTIFACT, shareWith } from "../../domain/team/share.ts";
import { teamSlugsOf } from "../../readmodels/artifact/grants.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { TeamReference, teamSubject } from "../../readmodels/team/subject.ts";
import { write } from "../operation.ts";

export const TeamReferences = Type.Array(TeamReference, { minItems: 1, maxItems: MAX_TEAMS_PER_ARTIFACT });

/** An artifact can be shared only with teams that the caller is in. */
export const teamsNamed = (references: string[], scope: Scope) =>
  Promise.all(references.map((reference) => resolve(teamSubject, reference, scope)));

const Shares = Type.Object({ id: Uuid, teams: Type.Array(Type.String()) });

const changing = ({ id }: SharedArtifact, events: NewEvent[], scope: Scope) => ({
  events,
  answer: async () => ({ id, teams: await teamSlugsOf(await referred(scope.world, Artifact, id), scope) }),
});

export const addTeams = write({
  name: "artifact.team.add",
  summary: "Share an artifact with teams, whose members may then read and edit it.",
  routes: ["POST /v0/artifacts/:artifact/teams"],
  access: "account",
  input: Fields({ artifact: ArtifactReference, teams: TeamReferences }),
  output: Shares,
  on: { artifact: artifactSubject },
  guards: [ownsArtifact],
  decide: async ({ input, subject: artifact }, scope) =>
    changing(artifact, shareWith(artifact, await teamsNamed(input.teams, scope)), scope),
});

export const removeTeam = write({
  name: "artifact.team.remove",
  summary: "Stop sharing an artifact with a team.",
  routes: ["DELETE /v0/artifacts/:artifact/teams/:team"],
  access: "account",
  input: Fields({ artifact: ArtifactReference, team: TeamReference }),
  output: Shares,
  on: { artifact: artifactSubject },
  guards: [ownsArtifact],
  async decide({ input, subject: artifact }, scope) {
    // An owner who has left a team can still take an artifact back from it.
    const team = artifact.teams.find(({ id, slug }) => [id, slug].includes(input.team.toLowerCase()));
    if (!team) await resolve(teamSubject, input.team, scope);
    return changing(
      artifact,
      team ? [ArtifactUnshared.of({ artifactId: artifact.id, teamId: team.id })] : [],
      scope,
    );
  },
});
