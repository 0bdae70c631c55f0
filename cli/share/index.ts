import { command, type Group } from "../command.ts";
import { inlineText } from "../files.ts";
import { shareUrl } from "./url.ts";

const revoke = command({
  summary: "End a share link for good, given its URL or its token.",
  example: "rip share revoke 'http://127.0.0.1:7447/s/…?cap=…'",
  args: ["link"],
  async run({ args, client }) {
    const given = (await inlineText(args.link)).trim();
    return client.call("share.revoke", { token: shareUrl(given)?.token ?? given });
  },
  text: ({ subject }) => `Revoked that link to ${subject}.`,
});

export const share: Group = { revoke };
