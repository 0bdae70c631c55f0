import Type, { type Static } from "typebox";
import { isLoopback } from "../address.ts";
import { refuse } from "../errors.ts";
import { MCP_PATH, READ_ONLY_PATH } from "../mcp/endpoint.ts";
import { Reference } from "../schema.ts";
import type { Settings } from "../settings.ts";
import type { OAuthClient } from "./clients.ts";

export const Audience = Type.Enum([MCP_PATH, READ_ONLY_PATH]);
export type Audience = Static<typeof Audience>;

export const Resource = Type.Optional(Reference("The URL of the MCP endpoint that the key is for."));

type Server = Pick<Settings, "publicUrl">;

/** The public URL, or another spelling of it where that is on loopback. */
export function isOwnAddress(url: URL | null, publicUrl: string): boolean {
  const own = new URL(publicUrl);
  if (url?.protocol !== own.protocol || url.port !== own.port) return false;
  return url.hostname === own.hostname || (isLoopback(url.hostname) && isLoopback(own.hostname));
}

/** Another server could name this one as its issuer, and so be handed a key. Its client would name it here. */
export function audienceOf(resource: string, { publicUrl }: Server): Audience {
  const named = URL.parse(resource);
  const path = named?.pathname.replace(/\/$/, "");
  if (isOwnAddress(named, publicUrl) && (path === MCP_PATH || path === READ_ONLY_PATH)) return path;
  throw refuse(
    "INVALID_TARGET",
    `The resource must be ${publicUrl}${MCP_PATH} or ${publicUrl}${READ_ONLY_PATH}.`,
  );
}

/** What a client's key will be for. Only the CLIs can have one that opens every door. */
export function audienceFor({ registered }: OAuthClient, resource: string | undefined, server: Server) {
  if (resource !== undefined) return audienceOf(resource, server);
  return registered ? MCP_PATH : null;
}
