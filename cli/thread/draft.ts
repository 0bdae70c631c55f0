import { unchecked } from "../client/operations.ts";
import { type FlagValues, integer, text } from "../command.ts";
import { inlineObject, inlineText } from "../files.ts";

export const draftFlags = {
  intent: text("intent", "One of propose, accept, reject, counter, inform, request, confirm."),
  type: text("type", "One of meeting, review, notification, status_update."),
  data: text("json", "An object to send along."),
  "in-reply-to": text("id", "The message of the same thread that this one answers."),
  "version-id": text("id", "The version of the artifact that a comment is about."),
};

export const draftOf = async (body: string, flags: FlagValues<typeof draftFlags>) => ({
  body: await inlineText(body),
  intent: unchecked(flags.intent),
  type: unchecked(flags.type),
  data: await inlineObject(flags.data, "data"),
  in_reply_to: flags["in-reply-to"],
  on_version_id: flags["version-id"],
});

export const pageFlags = {
  since: integer("sequence", "Only messages after this one."),
  limit: integer("n", "How many; 50 unless given, and 200 at most."),
};

export const pageOf = ({ since, limit }: FlagValues<typeof pageFlags>) => ({ since_sequence: since, limit });
