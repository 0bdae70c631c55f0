import { Check } from "typebox/value";
import type { WorkflowTable } from "../agent/manifest.ts";
import { ArtifactAlias } from "../artifact/alias.ts";
import type { Guard } from "../guard.ts";
import type { HeldMount } from "./rights.ts";
import type { Mount } from "./state.ts";

export const declaredTables = ({ agent }: HeldMount): WorkflowTable[] => agent?.manifest.workflowTables ?? [];

/** A manifest's template, such as an alias or an email address, filled in for one mount. */
export const filledFor = ({ agentSlug, shortId }: Mount, template: string) =>
  template.replaceAll("{agent_slug}", agentSlug).replaceAll("{mount_short_id}", shortId);

/** Only an alias that is particular to the mount is given, so that a stranger's manifest can claim no other. */
export function workflowAlias({ slugTemplate }: WorkflowTable, mount: Mount): string | undefined {
  const alias = filledFor(mount, slugTemplate ?? "");
  return alias.includes(mount.shortId) && Check(ArtifactAlias, alias) ? alias : undefined;
}

export const isNotWorkflowTable: Guard<{ workflowSlug: string | null }> = {
  code: "WORKFLOW_TABLE_READONLY",
  holds: "The table is not a mount's workflow table.",
  blocks: ({ workflowSlug }) =>
    workflowSlug !== null &&
    `This is the workflow table ${workflowSlug}, which takes rows through its mount.`,
};
