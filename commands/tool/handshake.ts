import Type, { type Static } from "typebox";
import type { Agent } from "../../domain/agent/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import { Credential } from "../../domain/credential/state.ts";
import type { NewEvent } from "../../domain/event.ts";
import { HOUR_MS, later } from "../../domain/time.ts";
import { Capability, claimsIn, probeTime } from "../../domain/tool/capability.ts";
import { HarnessProbed, ProbeDiscarded, ToolsBound } from "../../domain/tool/events.ts";
import { candidatesOf, locallyMet, resolveTool } from "../../domain/tool/resolve.ts";
import { Probe, probeId } from "../../domain/tool/state.ts";
import type { Scope } from "../../readmodels/scope.ts";

const PROBE_LIFE_MS = HOUR_MS;

/** Their shapes are checked by hand, since each has an error code of its own. */
export const probeFields = {
  capabilities: Type.Optional(
    Type.Unknown({ description: "An array of the probe manifest's requirements that the harness meets." }),
  ),
  probedAt: Type.Optional(Type.Unknown({ description: "`fresh`, or when the harness was probed." })),
};

export const Probing = Type.Object({
  probeManifest: Type.Array(
    Type.Object({
      bind: Type.String(),
      kind: Type.String(),
      candidates: Type.Array(Type.Object({ impl: Type.String(), requires: Type.Array(Capability) })),
    }),
  ),
});

type Handshake =
  /** No session begins: the harness has to look at its machine first. */
  | { probing: Static<typeof Probing>; events: NewEvent[] }
  | { probing?: undefined; eventsFor(runId: string): NewEvent[] };

export async function handshake(
  agent: Agent,
  given: { capabilities?: unknown; probedAt?: unknown },
  { world, caller: { accountId }, now }: Scope<AccountCaller>,
): Promise<Handshake> {
  const claims = given.capabilities === undefined ? undefined : claimsIn(given.capabilities);
  const probedAt = probeTime(given.probedAt, now);
  const { tools = [] } = agent.manifest;
  if (tools.length === 0) return { eventsFor: () => [] };

  const name = { accountId, agentId: agent.id };
  const last = await world.get(Probe, probeId(name));
  const stillGood =
    last?.agentVersion === agent.version &&
    now < later(last.probedAt, PROBE_LIFE_MS) &&
    given.probedAt !== "fresh" &&
    (given.probedAt === undefined || probedAt <= last.probedAt);
  const met = claims ? locallyMet(tools, claims) : stillGood && last.met;
  const discarding = last && (claims || !met) ? [ProbeDiscarded.of(name)] : [];
  if (!met) {
    const probeManifest = tools.map((tool) => ({
      bind: tool.bind,
      kind: tool.kind,
      candidates: candidatesOf(tool).map(({ id, requires }) => ({ impl: id, requires })),
    }));
    return { probing: { probeManifest }, events: discarding };
  }

  const credentials = (await world.find(Credential, { accountId })).map(({ kind }) => kind);
  const bindings = tools.map((tool) => ({
    bind: tool.bind,
    kind: tool.kind,
    impl: resolveTool(tool, met, credentials)?.id ?? null,
  }));
  const probed = claims ? [HarnessProbed.of({ ...name, agentVersion: agent.version, met, probedAt })] : [];
  return { eventsFor: (runId) => [...discarding, ...probed, ToolsBound.of({ runId, bindings })] };
}
