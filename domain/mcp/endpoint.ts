export const MCP_PATH = "/mcp";

/** No tool that writes is served here. */
export const READ_ONLY_PATH = "/mcp/readonly";

/** Followed by an endpoint's path, it tells a client where to sign in. */
export const METADATA_PATH = "/.well-known/oauth-protected-resource";

/** Where a request names its protocol revision, from the revision on that has no handshake. */
export const REVISION_KEY = "io.modelcontextprotocol/protocolVersion";
