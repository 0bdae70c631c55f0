import { Account } from "../../domain/account/state.ts";
import { columnsOf, type MemoryArtifact, type MemoryTable } from "../../domain/agent/manifest.ts";
import { partOf } from "../../domain/agent/parts.ts";
import type { Agent } from "../../domain/agent/state.ts";
import { isUsableAlias } from "../../domain/artifact/alias.ts";
import { contentOf } from "../../domain/artifact/content.ts";
import { publishTable, publishText } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import type { AccountCaller } from "../../domain/caller.ts";
import type { NewEvent } from "../../domain/event.ts";
import { aliasChoices, aliasFrom } from "../../domain/memory/alias.ts";
import { MemoryMade } from "../../domain/memory/events.ts";
import { type Layer, privateLayer, teamLayer } from "../../domain/memory/layers.ts";
import type { Memory } from "../../domain/memory/state.ts";
import type { Keeping } from "../../domain/mount/keeping.ts";
import type { DeployedMount } from "../../domain/mount/rights.ts";
import { redefine } from "../../domain/table/redefine.ts";
import { currentVersions } from "../../readmodels/artifact/content.ts";
import { memoryIn } from "../../readmodels/memory/layers.ts";
import type { Deciding } from "../operation.ts";

type Declaring = Pick<Agent, "manifest" | "parts">;

/** The events that give a mount its team's memory and the caller's own. */
export async function materializeMemory(mount: DeployedMount, scope: Deciding<AccountCaller>) {
  const team = teamLayer(mount);
  return [
    ...(team ? await materializeLayer(team, mount.agent, scope) : []),
    ...(await materializeLayer(privateLayer(mount, scope.caller.accountId), mount.agent, scope)),
  ];
}

/** The events that give a layer all that the manifest declares for it, and its tables their declared columns. */
export async function materializeLayer(layer: Layer, agent: Declaring, scope: Deciding): Promise<NewEvent[]> {
  const { tables, texts } = await memoryIn(scope.world, layer, agent);
  const redefined = tables.flatMap(({ declared, table }) =>
    table ? redefine(table, columnsOf(declared)).events : [],
  );
  const newTables = tables.flatMap(({ declared, table }) => (table ? [] : [declared]));
  const newTexts = texts.flatMap(({ declared, artifact }) => (artifact ? [] : [declared]));
  if (newTables.length + newTexts.length === 0) return redefined;

  const { keeping, events } = layer.keep(scope.mint);
  const making = { layer, keeping, agent };
  return [
    ...redefined,
    ...events,
    ...(await makeTables(newTables, making, scope)),
    ...(await makeTexts(newTexts, making, scope)),
  ];
}

interface Making {
  layer: Layer;
  keeping: Keeping;
  agent: Declaring;
}

const remembered = (
  { artifactId, events }: { artifactId: string; events: NewEvent[] },
  { kind, slug }: Pick<Memory, "kind" | "slug">,
  { layer: { partition, scope }, keeping: { attachedTo } }: Making,
) => [...events, MemoryMade.of({ partition, kind, slug, scope, attachedTo, artifactId })];

async function makeTables(tables: MemoryTable[], making: Making, { world, mint }: Deciding) {
  const { layer, keeping, agent } = making;
  const { ownerId } = keeping;
  const values = {
    agent_slug: agent.manifest.slug,
    mount_short_id: layer.shortId,
    operator_slug: (await world.get(Account, ownerId))?.alias ?? ownerId.slice(-12),
  };
  const choicesFor = ({ tableArtifactAlias, slugTemplate = "" }: MemoryTable) =>
    aliasChoices(tableArtifactAlias ?? aliasFrom(slugTemplate, values), layer.shortId).filter(isUsableAlias);
  const holders = await world.find(Artifact, { ownerId, alias: tables.flatMap(choicesFor) });
  const taken = new Set(holders.map(({ alias }) => alias));

  return tables.flatMap((declared) => {
    const { slug } = declared;
    const alias = choicesFor(declared).find((choice) => !taken.has(choice));
    taken.add(alias ?? null);
    const draft = { ...keeping, title: slug, alias, columns: columnsOf(declared), strict: true };
    return remembered(publishTable(draft, mint), { kind: "table", slug }, making);
  });
}

async function makeTexts(texts: MemoryArtifact[], making: Making, { world, mint }: Deciding) {
  const seedOf = ({ logicalAlias }: MemoryArtifact) => partOf(making.agent, "seed", logicalAlias)?.artifactId;
  const seeds = await currentVersions(
    world,
    texts.flatMap((declared) => seedOf(declared) ?? []),
  );
  return texts.flatMap((declared) => {
    const slug = declared.logicalAlias;
    const content = contentOf(seeds.get(seedOf(declared) ?? ""));
    const made = publishText({ ...making.keeping, type: "markdown", title: slug, content }, mint);
    return remembered(made, { kind: "artifact", slug }, making);
  });
}
