import { describe } from "node:test";
import { useServer } from "../support/server.ts";
import { CLIENT_SITE, signingIn } from "./oauth.ts";
import { parity } from "./parity.ts";
import { results } from "./results.ts";
import { onStdio } from "./stdio.ts";
import { toolLists } from "./tools.ts";

describe("MCP", () => {
  const server = useServer({ env: { RIPLOG_MCP_ORIGINS: CLIENT_SITE } });
  describe("the tools", () => toolLists(server));
  describe("a result", () => results(server));
  describe("signing in", () => signingIn(server));
  describe("parity", () => parity(server));
  describe("rip mcp", () => onStdio(server));
});
