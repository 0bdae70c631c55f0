import { success } from "../../domain/envelope.ts";
import type { PublisherView } from "../../readmodels/publisher/view.ts";
import { codeOf } from "../client/attempt.ts";
import { command, type FlagValues, type Group, type Result, text } from "../command.ts";
import { required } from "../parse.ts";
import { details } from "../render.ts";

export const publisherText = (publisher: PublisherView) =>
  details(publisher.displayName, {
    id: publisher.id,
    status: publisher.status,
    reason: publisher.rejectionReason,
    account: publisher.agentId,
    team: publisher.teamId,
    email: publisher.contactEmail,
    website: publisher.websiteUrl,
    bio: publisher.bio,
  });

const team = text("slug", "Act for this team.");

const flags = {
  "display-name": text("name", "The name that the listing shows."),
  email: text("address", "Where an admin can reach you. It is not listed."),
  bio: text("text", "A few lines about you."),
  website: text("url", "Your site."),
  team,
};

const fields = (given: FlagValues<typeof flags>) => ({
  displayName: given["display-name"],
  contactEmail: given.email,
  bio: given.bio,
  websiteUrl: given.website,
  teamSlug: given.team,
});

const apply = command({
  summary: "Ask for the right to list agents for everybody.",
  example: "rip publisher apply --display-name 'Acme Labs' --email labs@acme.example",
  flags,
  prints: "text",
  run: ({ flags, client }) =>
    client.call("publisher.apply", {
      ...fields(flags),
      displayName: required(flags["display-name"], "display-name"),
      contactEmail: required(flags.email, "email"),
    }),
  text: publisherText,
});

const update = command({
  summary: "Change an application that is not approved, and submit it again.",
  example: "rip publisher update --website https://acme.example",
  flags,
  prints: "text",
  run: ({ flags, client }) => client.call("publisher.update", fields(flags)),
  text: publisherText,
});

const NONE = { status: "none", message: "No application yet. Make one with `rip publisher apply`." } as const;

const show = command({
  summary: "Show your application, and whether it has been approved.",
  example: "rip publisher show",
  flags: { team },
  prints: "text",
  run: ({ flags, client }): Promise<Result<PublisherView | typeof NONE>> =>
    client.call("publisher.show", { teamSlug: flags.team }).catch((error) => {
      if (codeOf(error) === "PUBLISHER_NOT_FOUND") return success("publisher.show", NONE);
      throw error;
    }),
  text: (found) => (found.status === "none" ? found.message : publisherText(found)),
});

export const publisher: Group = { apply, update, show };
