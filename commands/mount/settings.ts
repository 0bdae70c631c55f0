import { MountConfigured, MountRenamed } from "../../domain/mount/events.ts";
import { assertNameFree, MountName } from "../../domain/mount/name.ts";
import { Fields, JsonObject, Nullable } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { lineOrNull } from "../../domain/text.ts";
import { MountReference, mountOf, mountSubject } from "../../readmodels/mount/subject.ts";
import { MountView, showingMount } from "../../readmodels/mount/view.ts";
import { write } from "../operation.ts";

export const rename = write({
  name: "agent.mount-rename",
  summary: "Rename a mount, or with null make it the default one.",
  routes: ["PATCH /v0/mounts/:mount"],
  access: "account",
  input: Fields({ mount: MountReference, name: Nullable(MountName) }),
  output: MountView,
  on: { mount: mountSubject },
  async decide({ input, subject: mount }, scope) {
    const name = lineOrNull("name", input.name);
    const answer = showingMount(mount.id, scope.world);
    if (name === mount.name) return { events: [], answer };
    const agent = { id: mount.agentId, slug: mount.agentSlug };
    assertNameFree(await mountOf(agent, { name, teamId: mount.teamId }, scope));
    return { events: [MountRenamed.of({ mountId: mount.id, name })], answer };
  },
});

export const configure = write({
  name: "agent.mount-config",
  summary: "Replace the settings that a mount gives its agent, or with null clear them.",
  routes: ["PUT /v0/mounts/:mount/imprint-config"],
  access: "account",
  input: Fields({ mount: MountReference, imprintConfig: Nullable(JsonObject) }),
  output: MountView,
  on: { mount: mountSubject },
  prepare: ({ imprintConfig }, { settings }) =>
    assertWithin(settings.limits, "rowBytes", jsonBytes(imprintConfig ?? {}), "imprintConfig"),
  decide({ input: { imprintConfig }, subject: mount }, { world }) {
    const same = JSON.stringify(imprintConfig) === JSON.stringify(mount.imprintConfig);
    return {
      events: same ? [] : [MountConfigured.of({ mountId: mount.id, imprintConfig })],
      answer: showingMount(mount.id, world),
    };
  },
});
