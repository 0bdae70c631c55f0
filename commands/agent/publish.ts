import { Manifest } from "../../domain/agent/manifest.ts";
import { aliasesIn, assertManifest, publishAgent } from "../../domain/agent/publish.ts";
import { Agent } from "../../domain/agent/state.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { sharedLayer } from "../../domain/memory/layers.ts";
import { Fields } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { AgentView, agentView } from "../../readmodels/agent/view.ts";
import { referred } from "../../readmodels/scope.ts";
import { materializeLayer } from "../memory/materialize.ts";
import { write } from "../operation.ts";

export const publish = write({
  name: "agent.publish",
  summary: "Publish an agent from its manifest, or the next version of one.",
  routes: ["POST /v0/agents"],
  access: "account",
  input: Fields({ manifest: Manifest }),
  output: AgentView,
  prepare({ manifest }, { settings }) {
    assertWithin(settings.limits, "rowBytes", jsonBytes(manifest), "manifest");
    assertManifest(manifest);
  },
  async decide({ input: { manifest } }, scope) {
    const { world, caller, mint } = scope;
    const ownerId = caller.accountId;
    const current = await world.one(Agent, { ownerId, slug: manifest.slug });
    const named = await Promise.all(
      aliasesIn(manifest).map((alias) => world.one(Artifact, { ownerId, alias })),
    );
    const artifacts = named.filter((artifact) => artifact !== undefined);
    const { agentId, events } = publishAgent(manifest, { ownerId, current, artifacts }, mint);
    const memory = await materializeLayer(sharedLayer({ id: agentId, ownerId }), { manifest }, scope);
    return {
      events: [...events, ...memory],
      answer: async () => agentView(await referred(world, Agent, agentId)),
    };
  },
});
