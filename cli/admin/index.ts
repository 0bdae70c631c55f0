import type { Group } from "../command.ts";

export const admin: Group = {
  publisher: {
    summary: "Decide who may list agents.",
    load: async () => (await import("./publisher.ts")).publisher,
  },
  agent: { summary: "Oversee every agent.", load: async () => (await import("./agent.ts")).agent },
};
