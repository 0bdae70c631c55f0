export const frame = (id: number | undefined, method: string, params?: object) =>
  JSON.stringify({ jsonrpc: "2.0", id, method, params });

export const INITIALIZE = frame(0, "initialize", {
  protocolVersion: "2025-06-18",
  capabilities: {},
  clientInfo: { name: "test", version: "1" },
});
