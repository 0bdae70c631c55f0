import { failed, succeeded } from "../../../domain/effect/outcome.ts";
import { usable } from "../../../domain/tool/credentials.ts";
import { letterOf } from "./letter.ts";
import { post, textIn, under } from "./post.ts";
import type { Sender } from "./sender.ts";

export const postmark: Sender = (call) => {
  const credential = usable("email-outbound", call.credential);
  const { letter, cells } = letterOf(call, credential.from);
  const { inReplyTo } = letter;
  const body = {
    From: letter.from,
    To: letter.to.join(", "),
    Cc: letter.cc.join(", ") || undefined,
    Bcc: letter.bcc.join(", ") || undefined,
    ReplyTo: letter.replyTo,
    Subject: letter.subject,
    TextBody: letter.text,
    HtmlBody: letter.html,
    Headers: inReplyTo && ["In-Reply-To", "References"].map((Name) => ({ Name, Value: inReplyTo })),
    MessageStream: credential.message_stream,
  };
  return {
    cells,
    send: (line) =>
      post(
        {
          service: "Postmark",
          url: under(credential.api_url ?? "https://api.postmarkapp.com", "/email"),
          headers: { "x-postmark-server-token": credential.postmark_api_key },
          body,
          accepted: ({ ErrorCode, Message, MessageID }) =>
            ErrorCode
              ? failed("TOOL_FAILED", `Postmark answered: ${textIn(Message)}`)
              : succeeded({ message_id: textIn(MessageID) }),
        },
        line,
      ),
  };
};
