import * as events from "../../domain/agent/events.ts";
import { type Aspect, GONE, touch } from "../undo/aspect.ts";
import { inversesOf, none } from "../undo/inverse.ts";
import { archival, display, listing, manifest } from "./aspects.ts";

const ofAgent =
  (...aspects: Aspect[]) =>
  ({ agentId }: { agentId: string }) =>
    aspects.flatMap((each) => touch(each, agentId));

export const agentInverses = inversesOf(events, {
  AgentCreated: ({ agentId }) => touch(archival, agentId, { founds: true }),
  AgentPublished: ofAgent(manifest, display),
  PartsReplaced: none("The team keeps its copies of a former member's artifacts."),
  AgentDisplaySet: ofAgent(display),
  AgentListed: ofAgent(listing),
  AgentUnlisted: ofAgent(listing),
  AgentFeatured: ofAgent(listing),
  AgentArchived: ofAgent(archival),
  AgentUnarchived: ofAgent(archival),
  AgentDeleted: none(GONE),
});
