import Type from "typebox";
import { event } from "../event.ts";
import { Nullable, Time, Uuid } from "../schema.ts";

export const TeamCreated = event("team.created", {
  structure: { teamId: Uuid, slug: Type.String(), ownerId: Type.String() },
  content: { name: Type.String(), description: Nullable(Type.String()) },
});

export const MemberJoined = event("team.member_joined", {
  structure: { teamId: Uuid, memberId: Type.String() },
});

/** Ends a membership, whether the member left, was removed, or the team is being deleted. */
export const MemberLeft = event("team.member_left", {
  structure: { teamId: Uuid, memberId: Type.String() },
});

export const TeamTransferred = event("team.transferred", {
  structure: { teamId: Uuid, ownerId: Type.String() },
});

/** Always follows a `MemberLeft` for each member. */
export const TeamDeleted = event("team.deleted", { structure: { teamId: Uuid } });

export const InvitationIssued = event("team.invitation_issued", {
  structure: {
    tokenDigest: Type.String(),
    teamId: Uuid,
    inviterId: Type.String(),
    /** The only account that can accept it, or null when whoever holds the token can. */
    inviteeId: Nullable(Type.String()),
    expiresAt: Time,
  },
});

export const InvitationEnded = event("team.invitation_ended", { structure: { tokenDigest: Type.String() } });

export const ArtifactShared = event("artifact.shared", { structure: { artifactId: Uuid, teamId: Uuid } });

export const ArtifactUnshared = event("artifact.unshared", { structure: { artifactId: Uuid, teamId: Uuid } });
