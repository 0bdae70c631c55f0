import type { Probe, SeenItem, Submission, Toolset } from "../../domain/tool/state.ts";
import { table } from "../table.ts";

export const probes = table<Probe>("probes", {
  columns: { id: "text", agentVersion: "integer", met: "json", probedAt: "timestamptz" },
  key: ["id"],
});

export const toolsets = table<Toolset>("toolsets", {
  columns: { id: "uuid", bindings: "json" },
  key: ["id"],
});

export const submissions = table<Submission>("submissions", {
  columns: {
    id: "text",
    payloadFingerprint: "text",
    rowIds: "json",
    duplicates: "integer",
    artifactId: "uuid",
  },
  key: ["id"],
});

export const seenItems = table<SeenItem>("seen_items", {
  columns: { id: "text", mountId: "uuid" },
  key: ["id"],
});
