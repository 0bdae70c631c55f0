import { type Success, success } from "../domain/envelope.ts";
import { refuse } from "../domain/errors.ts";
import { listPending } from "./client/journal.ts";
import type { Output } from "./client/operations.ts";
import { command, type Group } from "./command.ts";
import { listing, time } from "./render.ts";

const list = command({
  summary: "List the writes that were sent, and whose outcome is not known.",
  example: "rip request list",
  async run() {
    const requests = listPending().map(({ key, operation, origin, accountId = null, savedAt }) => ({
      key,
      command: operation,
      origin,
      account_id: accountId,
      saved_at: savedAt,
    }));
    return success("request.list", { requests });
  },
  text: ({ requests }) =>
    listing(
      ["KEY", "COMMAND", "SERVER", "SAVED"],
      requests.map((each) => [each.key, each.command, each.origin, time(each.saved_at)]),
      "No pending requests.",
    ),
});

const resume = command({
  summary: "Send a saved write again under its key. It is applied at most once, and its answer is printed.",
  example: "rip request resume <key>",
  args: ["key"],
  async run({ args, client }): Promise<Success> {
    const saved = listPending().filter(({ key }) => key === args.key);
    const pending = saved.find(({ origin }) => origin === client.url.origin) ?? saved[0];
    if (!pending) throw refuse("REQUEST_NOT_FOUND", `No pending request has the key ${args.key}.`);
    const answer = await client.resume(pending);
    if (pending.operation !== "account.create") return answer;
    const { keepAccount } = await import("./account/create.ts");
    return keepAccount(answer as Success<Output<"account.create">>, pending.origin);
  },
});

export const request: Group = { list, resume };
