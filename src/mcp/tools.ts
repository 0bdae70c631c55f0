import type { Tool as Listing } from "@modelcontextprotocol/server";
import { catalog, type Operation } from "../catalog.ts";
import { argumentsSchema } from "./arguments.ts";
import { DAILY, toolNameOf, toolsetOf } from "./names.ts";

/** An operation as a tool. */
export interface Tool {
  operation: Operation;
  toolsets: string[];
  listing: Listing;
}

/** A stream that never ends is no answer. `inbox` waits instead. */
const ENDLESS = ["watch"];

/** A write counts as destructive unless its name says that it only adds. */
const ADDS =
  /\b(add|append|artifact\.publish|ask|capture|claim|comment|create|fork|heartbeat|load|record|send|start)$/;

const REACHES_OUT = /^(connection\.call|agent\.tool-execute|notify\.test)$/;

/** A write that is open to anyone is a way of signing in, and a tool's caller already has. */
function isForAgents({ name, kind, access }: Operation): boolean {
  if (kind === "maintenance" || ENDLESS.includes(name)) return false;
  return access === "anyone" ? kind === "read" : ["guest", "account", "signed-in"].includes(access);
}

function toolOf(operation: Operation): Tool {
  const { name, summary, kind } = operation;
  const reads = kind === "read";
  return {
    operation,
    toolsets: [toolsetOf(name), "all", ...(DAILY.includes(name) ? ["default"] : [])],
    listing: {
      name: toolNameOf(name),
      description: name === "artifact.cat" ? `${summary} An image comes as a picture.` : summary,
      inputSchema: argumentsSchema(operation),
      annotations: {
        readOnlyHint: reads,
        destructiveHint: !reads && !ADDS.test(name),
        idempotentHint: reads,
        openWorldHint: REACHES_OUT.test(name),
      },
    },
  };
}

/** Every operation that an agent may call, by the name of its tool. */
export const tools = new Map(
  catalog.filter(isForAgents).map((operation) => [toolNameOf(operation.name), toolOf(operation)]),
);
