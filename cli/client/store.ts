import { Readable } from "node:stream";
import type { Envelope } from "../../domain/envelope.ts";
import type { DirectStore } from "../../src/direct.ts";
import type { RunningServer } from "../../src/store/served.ts";
import type { Unanswered } from "./http.ts";
import { operations, type Request } from "./operations.ts";
import { deliver } from "./retry.ts";

/** A way to the store that does not go through the API URL. It is opened once, however many calls a command makes. */
export class StoreAccess {
  private constructor(private readonly opened: DirectStore | RunningServer) {}

  /** Nothing, when no store is named or known for `origin`. */
  static async open(origin: string, { operation }: Request): Promise<StoreAccess | undefined> {
    const { locate, openDirect } = await import("../../src/offline.ts");
    const location = locate(origin, process.env);
    const brief = operations[operation].kind === "read";
    return location && new StoreAccess(await openDirect(location, { brief }));
  }

  /** Calls as the same caller as online, or, with `asAdmin`, as whoever holds the store. */
  async call(request: Request, asAdmin: boolean): Promise<Envelope | Readable | Unanswered> {
    const { opened } = this;
    if ("url" in opened) {
      return (await deliver(new URL(opened.url), asAdmin ? { ...request, apiKey: opened.token } : request))
        .last;
    }
    const { operation, apiKey, link, run } = request;
    const input = JSON.parse(JSON.stringify(request.input));
    const answer = await opened.call(operation, {
      input,
      run,
      credentials: { actor: "cli", apiKey, link, account: request.operator?.account, holdsStore: asAdmin },
    });
    if ("ok" in answer) return { ...answer, offline: true };
    return typeof answer.body === "string"
      ? Readable.from(Buffer.from(answer.body), { objectMode: false })
      : answer.body;
  }

  async close(): Promise<void> {
    if ("close" in this.opened) await this.opened.close();
  }
}
