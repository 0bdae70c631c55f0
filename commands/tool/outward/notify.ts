import Type from "typebox";
import { shaped } from "../../../domain/problems.ts";
import { Fields, JsonObject } from "../../../domain/schema.ts";
import { usable } from "../../../domain/tool/credentials.ts";
import { post } from "./post.ts";
import type { Sender } from "./sender.ts";

/** Both ways take the same arguments, since an agent cannot know which one its operator has set up. */
const Args = Fields({
  text: Type.String({ minLength: 1, maxLength: 40_000 }),
  data: Type.Optional(JsonObject),
});

const cellsOf = (text: string) => ({ direction: "outbound", text, body: text });

/** Escaped, text cannot ping a channel or disguise a link. */
const forSlack = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const slack: Sender = ({ args, credential }) => {
  const { webhook_url: url } = usable("notify-slack", credential);
  const { text } = shaped(Args, args, "args");
  return {
    cells: cellsOf(text),
    send: (line) => post({ service: "Slack", url, body: { text: forSlack(text) } }, line),
  };
};

export const webhook: Sender = ({ args, credential }) => {
  const { url, token } = usable("notify-webhook", credential);
  const body = shaped(Args, args, "args");
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  return {
    cells: cellsOf(body.text),
    send: (line) => post({ service: "The webhook", url, headers, body }, line),
  };
};
