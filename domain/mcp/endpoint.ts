export const MCP_PATH = "/mcp";

/** No tool that writes is served here. */
export const READ_ONLY_PATH = "/mcp/readonly";

/** Where a request names its protocol revision, from the revision on that has no handshake. */
export const REVISION_KEY = "io.modelcontextprotocol/protocolVersion";
