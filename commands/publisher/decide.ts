import Type from "typebox";
import { setListing } from "../../domain/agent/publish.ts";
import { Agent } from "../../domain/agent/state.ts";
import type { Guard } from "../../domain/guard.ts";
import { PublisherApproved, PublisherRejected } from "../../domain/publisher/events.ts";
import type { Publisher } from "../../domain/publisher/state.ts";
import { Fields, Line } from "../../domain/schema.ts";
import { ownedBy } from "../../readmodels/agent/subject.ts";
import { PublisherReference, publisherSubject } from "../../readmodels/publisher/subject.ts";
import { PublisherView, showingPublisher } from "../../readmodels/publisher/view.ts";
import type { World } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

const Refusing = Fields({ publisher: PublisherReference, reason: Type.Optional(Line(2000)) });

const isApproved: Guard<Publisher> = {
  code: "PUBLISHER_NOT_APPROVED",
  holds: "The publisher is approved.",
  blocks: ({ status }) =>
    status !== "approved" && `The publisher is ${status}, so there is nothing to revoke.`,
};

/** No agent stays listed without an approved publisher. */
async function turnDown({ id, accountId, teamId }: Publisher, reason: string | null, world: World) {
  const agents = await world.find(Agent, ownedBy({ ownerId: accountId ?? "", teamId }));
  return {
    events: [
      PublisherRejected.of({ publisherId: id, reason }),
      ...agents.flatMap((agent) => setListing(agent, { listed: false })),
    ],
    answer: showingPublisher(id, world),
  };
}

export const approve = write({
  name: "admin.publisher.approve",
  summary: "Let a publisher list agents.",
  routes: ["POST /v0/admin/publishers/:publisher/approve"],
  access: "admin",
  input: Fields({ publisher: PublisherReference }),
  output: PublisherView,
  on: { publisher: publisherSubject },
  decide: ({ subject: { id, status } }, { world }) => ({
    events: status === "approved" ? [] : [PublisherApproved.of({ publisherId: id })],
    answer: showingPublisher(id, world),
  }),
});

export const reject = write({
  name: "admin.publisher.reject",
  summary: "Turn a publisher's application down.",
  routes: ["POST /v0/admin/publishers/:publisher/reject"],
  access: "admin",
  input: Refusing,
  output: PublisherView,
  on: { publisher: publisherSubject },
  decide: ({ input, subject }, { world }) => turnDown(subject, input.reason ?? null, world),
});

export const revoke = write({
  name: "admin.publisher.revoke",
  summary: "Take a publisher's approval back, and unlist all their agents.",
  routes: ["POST /v0/admin/publishers/:publisher/revoke"],
  access: "admin",
  input: Refusing,
  output: PublisherView,
  on: { publisher: publisherSubject },
  guards: [isApproved],
  decide: ({ input, subject }, { world }) => turnDown(subject, input.reason ?? null, world),
});
