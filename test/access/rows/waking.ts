import { receiver } from "../../support/receiver.ts";
import { listed, signedIn } from "../outcomes.ts";

/** It is disabled by the time that the scene is set, so that no delivery falls into another row. */
async function aWebhook({ owner, server, mark }) {
  const { url } = await receiver(410, server);
  const { id } = await owner.ok("webhook.add", { url: `${url}/${mark}` });
  await owner.ok("notify.test", { webhook: id });
  return { webhook: id };
}

export const rows = {
  // A stream has no end to wait for. What each caller is sent is in test/watch.
  watch: { given: () => ({ from: 10 ** 12 }), expect: signedIn("INVALID_FIELD") },
  "webhook.add": { given: ({ server }) => ({ url: server.url }), expect: signedIn("WEBHOOK_URL_BLOCKED") },
  "webhook.list": {
    given: (scene) => aWebhook(scene).then(() => ({})),
    outcome: listed,
    expect: signedIn("omitted", { owner: "shown" }),
  },
  "webhook.rm": { given: aWebhook, expect: signedIn("WEBHOOK_NOT_FOUND", { owner: "ok" }) },
  "notify.test": { given: aWebhook, expect: signedIn("WEBHOOK_NOT_FOUND", { owner: "WEBHOOK_DISABLED" }) },
};
