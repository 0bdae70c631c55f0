import Type, { type Static } from "typebox";
import { PUBLISHER_STATUSES, Publisher } from "../../domain/publisher/state.ts";
import { Nullable, Time, Uuid } from "../../domain/schema.ts";
import { referred, type World } from "../scope.ts";

const Text = Nullable(Type.String());

export const PublisherView = Type.Object({
  id: Uuid,
  displayName: Type.String(),
  status: Type.Enum(PUBLISHER_STATUSES),
  isApproved: Type.Boolean(),
  contactEmail: Type.String(),
  websiteUrl: Text,
  bio: Text,
  agentId: Text,
  teamId: Nullable(Uuid),
  rejectionReason: Text,
  createdAt: Time,
});
export type PublisherView = Static<typeof PublisherView>;

export function publisherView(publisher: Publisher): PublisherView {
  const { id, status, teamId, createdAt } = publisher;
  const { displayName, contactEmail, websiteUrl = null, bio = null } = publisher.application;
  return {
    id,
    displayName,
    status,
    isApproved: status === "approved",
    contactEmail,
    websiteUrl,
    bio,
    agentId: publisher.accountId,
    teamId,
    rejectionReason: publisher.reason,
    createdAt,
  };
}

/** An answer that shows the publisher as the command has left it. */
export const showingPublisher = (id: string, world: World) => async () =>
  publisherView(await referred(world, Publisher, id));
