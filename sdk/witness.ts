// Runs first in each of the validator's documents. It stands in for the dashboard, and reports what is blocked.
import type { SdkReply } from "../domain/surface/protocol.ts";

declare function riplogAnswer(message: unknown): Promise<SdkReply>;
declare function riplogBlocked(url: string): void;

addEventListener("securitypolicyviolation", ({ blockedURI }) => riplogBlocked(blockedURI), true);

if (window === top)
  addEventListener("message", async ({ data, ports: [port] }) => port?.postMessage(await riplogAnswer(data)));
