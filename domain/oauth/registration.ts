import Type, { type Static } from "typebox";
import { isLoopback } from "../address.ts";
import { Refusal, refuse } from "../errors.ts";
import { misfits, sentence } from "../problems.ts";

const PREFIX = "mcp_";
const ID_CHARS = 2000;

export const ClientId = Type.String({
  minLength: 1,
  maxLength: ID_CHARS,
  description: "The client that asks.",
});

const Metadata = Type.Object({
  client_name: Type.Optional(Type.String()),
  redirect_uris: Type.Array(Type.String({ maxLength: 300 }), { minItems: 1 }),
});

export type Registration = Required<Static<typeof Metadata>>;

/** Schemes that a browser handles itself, and that so belong to no program. */
const OF_BROWSERS = /^(about|blob|data|file|filesystem|ftp|javascript|vbscript|view-source|wss?):$/;

function isRedirectable(uri: string): boolean {
  const url = URL.parse(uri);
  if (!url || !/^[!-~]+$/.test(uri) || uri.includes("#") || url.username || url.password) return false;
  if (url.protocol === "http:") return isLoopback(url.hostname);
  // An operator has to be able to read the host, on the page that asks for consent.
  return url.protocol === "https:" ? /^[\w.-]+$/.test(url.hostname) : !OF_BROWSERS.test(url.protocol);
}

function checked(given: unknown): Registration {
  const [misfit] = misfits(Metadata, given);
  if (misfit) throw refuse("INVALID_CLIENT_METADATA", sentence(misfit));
  const { client_name = "", redirect_uris } = given as Static<typeof Metadata>;
  if (!redirect_uris.every(isRedirectable))
    throw refuse("INVALID_REDIRECT_URI", "A code cannot be sent safely to one of those addresses.");
  const name = client_name
    .slice(0, 80)
    .replace(/[\p{C}\s]+/gu, " ")
    .trim();
  return { client_name: name || "An MCP client", redirect_uris };
}

/** Anybody may register, so nothing is stored: the id is the registration, and is checked wherever it is used. */
export function register(metadata: unknown) {
  const registration = checked(metadata);
  const client_id = PREFIX + Buffer.from(JSON.stringify(registration)).toString("base64url");
  if (client_id.length > ID_CHARS) throw refuse("INVALID_CLIENT_METADATA", "There are too many addresses.");
  return { client_id, ...registration };
}

export function registrationIn(clientId: string): Registration | undefined {
  if (!clientId.startsWith(PREFIX)) return undefined;
  try {
    return checked(JSON.parse(Buffer.from(clientId.slice(PREFIX.length), "base64url").toString()));
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof Refusal) return undefined;
    throw error;
  }
}

/** A program on this machine listens on whichever port is free. Only loopback addresses are `http`. */
const portless = (uri: string) => uri.replace(/^(http:\/\/[^/?]+?):\d+(?=[/?]|$)/, "$1");

export const redirectsTo = ({ redirect_uris }: Registration, uri: string) =>
  isRedirectable(uri) && redirect_uris.map(portless).includes(portless(uri));
