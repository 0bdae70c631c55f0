import { command, type Group } from "../command.ts";
import { details, lines, listing, time } from "../render.ts";

const add = command({
  summary: "Have a URL called, with a signature, when there is news for you.",
  example: "rip webhook add https://example.com/hooks/riplog",
  args: ["url"],
  run: ({ args, client }) => client.call("webhook.add", args),
  text: ({ id, url, secret }) =>
    lines(
      details("Added the webhook", { id, url, secret }),
      "The secret is shown only now. `rip notify test` sends a first notice.",
    ),
});

const list = command({
  summary: "List your webhooks, and how each is faring.",
  example: "rip webhook list",
  run: ({ client }) => client.call("webhook.list", {}),
  text: ({ webhooks }) =>
    listing(
      ["ID", "URL", "STATE", "PENDING", "DELIVERED", "PROBLEM"],
      webhooks.map((each) => [
        each.id,
        each.url,
        each.state,
        each.pending,
        each.last_delivered_at ? time(each.last_delivered_at) : "never",
        each.failures > 0 ? each.last_error : "",
      ]),
      "No webhooks.",
    ),
});

const rm = command({
  summary: "Remove a webhook, and erase its URL and its secret.",
  example: "rip webhook rm 019b7e0c-5a1d-7c3e-9f20-4d6a8b1c2e3f",
  args: ["webhook"],
  run: ({ args, client }) => client.call("webhook.rm", args),
  text: ({ id }) => `Removed the webhook ${id}`,
});

const test = command({
  summary: "Send a test notice to your webhooks, or to one, and say how it went.",
  example: "rip notify test",
  args: ["webhook?"],
  run: ({ args, client }) => client.call("notify.test", args),
  text: ({ deliveries }) =>
    listing(
      ["WEBHOOK", "RESULT", "PROBLEM"],
      deliveries.map((each) => [each.webhook_id, each.result, each.error]),
      "",
    ),
});

export const webhook: Group = { add, list, rm };

export const notify: Group = { test };
