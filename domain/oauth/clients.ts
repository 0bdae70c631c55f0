import { refuse } from "../errors.ts";
import { digest } from "../mint.ts";
import { redirectsTo, registrationIn } from "./registration.ts";

/** A program that may ask an operator for an account's API key. It is public: it has no secret. */
export interface OAuthClient {
  id: string;
  name: string;
  /** It registered itself, so nobody vouches for its name, and its key opens MCP alone. */
  registered?: true;
  mayRedirectTo(uri: string): boolean;
}

/** A CLI listens on whichever port is free. */
const isLoopbackCallback = (uri: string) =>
  /^http:\/\/(127\.0\.0\.1|localhost):\d{1,5}\/callback$/.test(uri) && URL.canParse(uri);

const CLIENTS: OAuthClient[] = [
  { id: "riplog-cli", name: "The Riplog CLI", mayRedirectTo: isLoopbackCallback },
  { id: "tokenrip-cli", name: "The Tokenrip CLI", mayRedirectTo: isLoopbackCallback },
];

/** Its id holds what it wrote about itself, so the log gets only the digest. */
function registeredClient(clientId = ""): OAuthClient | undefined {
  const registration = registrationIn(clientId);
  return (
    registration && {
      id: digest(clientId),
      name: registration.client_name,
      registered: true,
      mayRedirectTo: (uri) => redirectsTo(registration, uri),
    }
  );
}

export function clientOf({
  client_id,
  redirect_uri,
}: {
  client_id?: string;
  redirect_uri?: string;
}): OAuthClient {
  const client = CLIENTS.find(({ id }) => id === client_id) ?? registeredClient(client_id);
  if (!client) throw refuse("INVALID_CLIENT", "This server does not know that client.");
  if (redirect_uri !== undefined && !client.mayRedirectTo(redirect_uri)) {
    throw refuse("INVALID_CLIENT", "That client may not be redirected to that address.");
  }
  return client;
}
