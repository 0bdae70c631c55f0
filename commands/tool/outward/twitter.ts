import { randomUUID } from "node:crypto";
import Type from "typebox";
import { succeeded, unknown } from "../../../domain/effect/outcome.ts";
import { refuse } from "../../../domain/errors.ts";
import { shaped } from "../../../domain/problems.ts";
import { Fields, type JsonObject, Matching } from "../../../domain/schema.ts";
import { usable } from "../../../domain/tool/credentials.ts";
import { oauth1 } from "../../../domain/tool/oauth1.ts";
import { post, textIn, under } from "./post.ts";
import type { Delivery, Sender } from "./sender.ts";

const Args = Fields({
  /** How long a post may be depends on the account, so X is left to judge. */
  text: Type.String({ minLength: 1, maxLength: 25_000 }),
  replyTo: Type.Optional(Matching(/^\d{1,20}$/, "a post's id, as text")),
});

export const twitter: Sender = ({ args, credential }) => {
  const keys = usable("twitter", credential);
  const { text, replyTo } = shaped(Args, args, "args");
  const url = URL.parse(under(keys.api_url ?? "https://api.x.com", "/2/tweets"));
  if (!url)
    throw refuse("TOOL_CREDENTIAL_INVALID", "In the server credential twitter: api_url is not a URL.");
  const body = { text, reply: replyTo && { in_reply_to_tweet_id: replyTo } };
  return {
    cells: { direction: "outbound", text, body: text, in_reply_to: replyTo },
    send(line) {
      const seconds = Math.floor(Date.parse(line.now) / 1000);
      const nonce = randomUUID().replaceAll("-", "");
      const authorization = oauth1({ method: "POST", url, nonce, seconds }, keys);
      return post({ service: "X", url: url.href, headers: { authorization }, body, accepted }, line);
    },
  };
};

function accepted({ data }: JsonObject): Delivery {
  const id = textIn(Reflect.get(Object(data), "id"));
  return id
    ? succeeded({ tweet_id: id, url: `https://x.com/i/status/${encodeURIComponent(id)}` })
    : unknown("X answered without the id of a post.");
}
