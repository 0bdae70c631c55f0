import Type from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import { Application } from "../../domain/publisher/application.ts";
import { PublisherAmended, PublisherApplied } from "../../domain/publisher/events.ts";
import { Fields } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { callerOrTeam } from "../../readmodels/agent/subject.ts";
import { ownPublisher, publisherOf } from "../../readmodels/publisher/subject.ts";
import { PublisherView, showingPublisher } from "../../readmodels/publisher/view.ts";
import { TeamReference } from "../../readmodels/team/subject.ts";
import { write } from "../operation.ts";

const teamSlug = Type.Optional(TeamReference);

const tidied = (fields: Application) => ({
  ...fields,
  displayName: oneLine("displayName", fields.displayName),
});

export const apply = write({
  name: "publisher.apply",
  summary: "Ask for the right to list your agents, or a team's, for everybody.",
  routes: ["POST /v0/publishers"],
  access: "account",
  input: Fields({
    ...Application.properties,
    teamSlug,
    ownerKind: Type.Optional(Type.Enum(["agent", "team"])),
  }),
  output: PublisherView,
  async decide({ input: { teamSlug, ownerKind, ...fields } }, scope) {
    if (ownerKind && (ownerKind === "team") !== (teamSlug !== undefined))
      throw invalid("teamSlug", "must be given for a team, and only then");
    const { ownerId, teamId } = await callerOrTeam(teamSlug, scope);
    if (await publisherOf(scope.world, { ownerId, teamId }))
      throw refuse("PUBLISHER_ALREADY_EXISTS", `${teamId ? "The team has" : "You have"} applied already.`);
    const publisherId = scope.mint.id();
    const accountId = teamId ? null : ownerId;
    return {
      events: [PublisherApplied.of({ publisherId, accountId, teamId, application: tidied(fields) })],
      answer: showingPublisher(publisherId, scope.world),
    };
  },
});

export const update = write({
  name: "publisher.update",
  summary: "Change an application that is not approved, and submit it again.",
  routes: ["PATCH /v0/publishers/me"],
  access: "account",
  input: Fields({ ...Type.Partial(Application).properties, teamSlug }),
  output: PublisherView,
  async decide({ input: { teamSlug, ...fields } }, scope) {
    const { id: publisherId, status, application } = await ownPublisher(teamSlug, scope);
    if (status === "approved") throw refuse("PUBLISHER_LOCKED", "An approved publisher cannot be changed.");
    return {
      events: [PublisherAmended.of({ publisherId, application: tidied({ ...application, ...fields }) })],
      answer: showingPublisher(publisherId, scope.world),
    };
  },
});
