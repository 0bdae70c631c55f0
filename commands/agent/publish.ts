import Type from "typebox";
import { AgentPublished } from "../../domain/agent/events.ts";
import type { Manifest } from "../../domain/agent/manifest.ts";
import { createAgent } from "../../domain/agent/publish.ts";
import { Agent } from "../../domain/agent/state.ts";
import { refuse } from "../../domain/errors.ts";
import { sharedLayer } from "../../domain/memory/layers.ts";
import { sentence } from "../../domain/problems.ts";
import { Fields, JsonObject } from "../../domain/schema.ts";
import { AgentView, agentView } from "../../readmodels/agent/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { resolve } from "../../readmodels/subject.ts";
import { TeamReference, teamSubject } from "../../readmodels/team/subject.ts";
import { materializeLayer } from "../memory/materialize.ts";
import { write } from "../operation.ts";
import { review } from "./review.ts";

export const publish = write({
  name: "agent.publish",
  summary: "Publish an agent from its manifest, or the next version of one.",
  routes: ["POST /v0/agents"],
  access: "account",
  input: Fields({ manifest: JsonObject, teamSlug: Type.Optional(TeamReference) }),
  output: AgentView,
  async decide({ input }, scope) {
    const { world, caller, mint } = scope;
    const team = input.teamSlug ? await resolve(teamSubject, input.teamSlug, scope) : undefined;
    const owner = { ownerId: caller.accountId, teamId: team?.id ?? null };
    const { current, parts, faults, ...reviewed } = await review(input.manifest, owner, scope);
    const [first] = faults;
    if (first) throw refuse(first.code, faults.map(sentence).join(" "));
    const manifest = reviewed.manifest as Manifest;
    const { home, events } = current
      ? { home: current, events: [] }
      : createAgent(owner, manifest.slug, null, mint);
    const published = AgentPublished.of({
      agentId: home.id,
      version: (current?.version ?? 0) + 1,
      parts,
      manifest,
    });
    const memory = await materializeLayer(sharedLayer(home), { manifest, parts }, scope);
    return {
      events: [...events, published, ...memory],
      answer: async () => agentView(await referred(world, Agent, home.id), world),
    };
  },
});
