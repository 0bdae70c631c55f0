import Type from "typebox";
import type { AccountCaller } from "../../domain/caller.ts";
import { Wanted } from "../../domain/connection/request.ts";
import { Credential } from "../../domain/credential/state.ts";
import { mayCauseEffects } from "../../domain/effect/guards.ts";
import { refuse } from "../../domain/errors.ts";
import type { HeldMount } from "../../domain/mount/rights.ts";
import { shaped } from "../../domain/problems.ts";
import { Fields, JsonObject, Reference } from "../../domain/schema.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { candidatesOf, resolveTool } from "../../domain/tool/resolve.ts";
import { ProposalView, showingProposal } from "../../readmodels/approval/view.ts";
import { deployed, MountReference, mountSubject } from "../../readmodels/mount/subject.ts";
import { widen } from "../../readmodels/subject.ts";
import { callThrough } from "../connection/call.ts";
import { connectionCall } from "../connection/send.ts";
import { proposeEffect } from "../effect/admit.ts";
import { type Deciding, write } from "../operation.ts";
import { unavailable } from "../tool/binding.ts";
import { toolEffect, toolRequest } from "../tool/effect.ts";
import { SENDERS } from "../tool/implementations.ts";

export const propose = write({
  name: "propose",
  summary:
    "Put a call of one of a mount's tools or connections before its operator, whatever the mount's mode.",
  routes: ["POST /v0/mounts/:mount/proposals"],
  access: "account",
  input: Fields({
    mount: MountReference,
    bind: Reference("A tool's name in the manifest, or else a connection's name or slot."),
    args: Type.Optional(JsonObject),
  }),
  output: ProposalView,
  on: { mount: widen(mountSubject, { load: async (mount) => ({ mount }), id: ({ mount }) => mount.id }) },
  guards: mayCauseEffects,
  prepare: ({ args = {} }, { settings }) =>
    assertWithin(settings.limits, "messageBytes", jsonBytes(args), "args"),
  async decide({ input: { bind, args = {} }, subject: { mount } }, scope) {
    const { proposalId, events } = await proposeCall(mount, bind, args, scope);
    return { events, answer: showingProposal(proposalId, scope) };
  },
});

async function proposeCall(held: HeldMount, bind: string, args: JsonObject, scope: Deciding<AccountCaller>) {
  const mount = deployed(held);
  const tool = mount.agent.manifest.tools?.find((each) => each.bind === bind);
  if (!tool) {
    const request = await callThrough(mount, bind, () => shaped(Fields(Wanted), args, "args"), scope);
    return proposeEffect(connectionCall, { mount, request }, scope);
  }

  const senders = candidatesOf(tool).flatMap(({ id }) => (SENDERS.has(id) ? id : []));
  if (senders.length === 0)
    throw refuse("TOOL_NOT_EXECUTABLE", `The server sends nothing for a tool of the kind ${tool.kind}.`);
  const credentials = await scope.world.find(Credential, { accountId: scope.caller.accountId });
  const impl = resolveTool(
    tool,
    senders,
    credentials.map(({ kind }) => kind),
  );
  if (!impl) throw unavailable(tool);
  return proposeEffect(
    toolEffect,
    { mount, request: await toolRequest({ mount, tool }, impl, args, scope) },
    scope,
  );
}
