import type { IncomingHttpHeaders } from "node:http";
import manifest from "../../package.json" with { type: "json" };

/** One MCP message, as it came over HTTP. */
export interface Posted {
  headers: IncomingHttpHeaders;
  body: string;
}

export interface Reply {
  status: number;
  type: string | null;
  body: string;
}

export const SERVER_INFO = { name: "riplog", version: manifest.version };
