import * as events from "../../domain/agent/events.ts";
import { mayEditAgent } from "../../domain/agent/guards.ts";
import { Agent } from "../../domain/agent/state.ts";
import { agentSubject } from "../../readmodels/agent/subject.ts";
import { aspect, GONE, guarded, NOTHING, type Restoring, touch } from "../undo/aspect.ts";
import { inversesOf, none } from "../undo/inverse.ts";
import { relist } from "./listing.ts";

const ofOwnAgent = {
  entity: Agent,
  erased: ({ deletedAt }: Agent) => deletedAt !== null,
  open: (id: string, scope: Restoring) => guarded(agentSubject, id, scope, mayEditAgent),
};

const display = aspect("display", {
  ...ofOwnAgent,
  value: (agent) => agent?.manifest.display ?? null,
  restore: ({ id: agentId, before }) =>
    before
      ? {
          does: "restore its display",
          events: [events.AgentDisplaySet.of({ agentId, display: before.manifest.display })],
        }
      : NOTHING,
});

const listing = aspect("listing", {
  ...ofOwnAgent,
  value: (agent) => ({ listed: agent?.listed ?? false, featured: agent?.featured ?? null }),
  async restore({ before }, agent, { world }) {
    const { listed = false, featured = null } = before ?? {};
    const wanted = { isPublished: listed === agent.listed ? undefined : listed, isFeatured: featured };
    return { does: "restore its listing", events: (await relist(agent, wanted, world)).events };
  },
});

const ofListing = ({ agentId }: { agentId: string }) => touch(listing, agentId);

const published = none("An agent's version stays. Publish the earlier manifest again to go back.");

export const agentInverses = inversesOf(events, {
  AgentCreated: none("The agent stays. `rip agent delete` erases it."),
  AgentPublished: published,
  PartsReplaced: published,
  AgentDisplaySet: ({ agentId }) => touch(display, agentId),
  AgentListed: ofListing,
  AgentUnlisted: ofListing,
  AgentFeatured: ofListing,
  AgentDeleted: none(GONE),
});
