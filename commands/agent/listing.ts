import Type from "typebox";
import { AgentDisplaySet } from "../../domain/agent/events.ts";
import { mayEditAgent } from "../../domain/agent/guards.ts";
import { Display } from "../../domain/agent/manifest.ts";
import { setListing } from "../../domain/agent/publish.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { refuse } from "../../domain/errors.ts";
import { Fields } from "../../domain/schema.ts";
import { listingFaults, Weight } from "../../readmodels/agent/review.ts";
import { AgentReference, agentSubject, anyAgentSubject } from "../../readmodels/agent/subject.ts";
import { AgentView, showingAgent } from "../../readmodels/agent/view.ts";
import type { World } from "../../readmodels/scope.ts";
import { write } from "../operation.ts";

const ListingInput = Fields({
  agent: AgentReference,
  isPublished: Type.Optional(Type.Boolean()),
  isFeatured: Type.Optional(Weight),
});

export async function relist(
  agent: Agent,
  wanted: Omit<Type.Static<typeof ListingInput>, "agent">,
  world: World,
) {
  const { isPublished: listed, isFeatured: featured } = wanted;
  if (listed === undefined && featured === undefined)
    throw refuse("NO_FIELDS", "Neither isPublished nor isFeatured was given.");
  const [fault] = listed ? await listingFaults(agent, world) : [];
  if (fault) throw refuse(fault.code, `Listing ${agent.slug} ${fault.message}.`);
  return { events: setListing(agent, { listed, featured }), answer: showingAgent(agent.id, world) };
}

export const setOwnListing = write({
  name: "agent.set-listing",
  summary: "List or unlist an agent, or set its weight in the listing.",
  routes: ["PATCH /v0/agents/:agent"],
  access: "account",
  input: ListingInput,
  output: AgentView,
  on: { agent: agentSubject },
  guards: [mayEditAgent],
  decide: ({ input, subject }, { world }) => relist(subject, input, world),
});

export const setAnyListing = write({
  name: "admin.agent.set-listing",
  summary: "Unlist anybody's agent, or set its weight in the listing.",
  routes: ["PATCH /v0/admin/agents/:agent"],
  access: "admin",
  // Whether an agent is opened to everybody is for its owner alone to say.
  input: Fields({ ...ListingInput.properties, isPublished: Type.Optional(Type.Literal(false)) }),
  output: AgentView,
  on: { agent: anyAgentSubject },
  decide: ({ input, subject }, { world }) => relist(subject, input, world),
});

export const setDisplay = write({
  name: "agent.set-display",
  summary: "Change how an agent is described, without making a version.",
  routes: ["PATCH /v0/agents/:agent/display"],
  access: "account",
  input: Fields({ agent: AgentReference, ...Type.Partial(Display).properties }),
  output: AgentView,
  on: { agent: agentSubject },
  guards: [mayEditAgent],
  decide({ input: { agent: _, ...fields }, subject: { id, manifest } }, { world }) {
    if (Object.keys(fields).length === 0) throw refuse("NO_FIELDS", "Nothing to change was given.");
    const display = { ...manifest.display, ...fields };
    return { events: [AgentDisplaySet.of({ agentId: id, display })], answer: showingAgent(id, world) };
  },
});
