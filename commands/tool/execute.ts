import Type from "typebox";
import { refuse } from "../../domain/errors.ts";
import { Fields, JsonObject } from "../../domain/schema.ts";
import { sessionIsLive } from "../../domain/session/guards.ts";
import { assertWithin, jsonBytes } from "../../domain/settings.ts";
import { candidatesOf } from "../../domain/tool/resolve.ts";
import { artifactUrl } from "../../readmodels/artifact/view.ts";
import { sessionSubject } from "../../readmodels/session/subject.ts";
import { carryOut } from "../effect/carry-out.ts";
import type { Effect } from "../effect/kind.ts";
import { type Deciding, write } from "../operation.ts";
import { type Bound, bindingFields, boundTool, unavailable } from "./binding.ts";
import { startSending, type ToolRequest, toolEffect } from "./effect.ts";
import { MAKERS, SENDERS } from "./implementations.ts";
import type { Made } from "./local/maker.ts";
import { keepFile, recordRow } from "./record.ts";

/** `quotes` names the implementation that has to be asked again for the rest of the answer. */
type Begun = Effect<ToolRequest> | { result: JsonObject; quotes?: string };

export const execute = write({
  name: "agent.tool-execute",
  summary: "Have the server run one of a session's tools.",
  routes: ["POST /v0/agent-sessions/:token/tool-execute"],
  access: "account",
  input: Fields({ ...bindingFields, args: Type.Optional(JsonObject) }),
  output: JsonObject,
  on: { token: sessionSubject },
  guards: sessionIsLive,
  runOf: ({ run }) => run.id,
  async prepare({ token, bind, args = {} }, scope) {
    assertWithin(scope.settings.limits, "messageBytes", jsonBytes(args), "args");
    // What is wrong with the session or the binding is for the decision to refuse, where it is audited.
    const sitting = await sessionSubject.find(token, scope);
    if (!sitting || sessionIsLive.some((guard) => guard.blocks(sitting, scope))) return undefined;
    const bound = await boundTool(sitting, bind, scope.world).catch(() => undefined);
    return MAKERS.get(bound?.impl?.id ?? "")?.(args, scope);
  },
  present: {
    from: Type.Unsafe<Begun>({}),
    async make(begun, scope, call) {
      if ("effectId" in begun) return carryOut(toolEffect).make(begun, scope, call);
      const again = await MAKERS.get(begun.quotes ?? "")?.(call.input.args ?? {}, scope);
      return { ...begun.result, ...(again && { ...again.result, ...again.quoted }) };
    },
  },
  async decide({ input: { bind, args = {} }, subject, prepared }, scope) {
    const bound = await boundTool(subject, bind, scope.world);
    const { tool, impl } = bound;
    if (candidatesOf(tool).every(({ mode }) => mode === "harness"))
      throw refuse("TOOL_NOT_EXECUTABLE", `A tool of the kind ${tool.kind} only takes results.`);
    if (!impl) throw unavailable(tool);
    if (impl.mode === "harness")
      throw refuse(
        "TOOL_MODE_REJECTS_EXECUTE",
        `In this session ${bind} is ${impl.id}, which the harness runs.`,
      );
    if (SENDERS.has(impl.id)) return startSending(bound, impl, args, scope);
    if (!prepared) throw refuse("UNAVAILABLE", "This node had not heard of the session yet.");
    return keepMade(bound, prepared, scope);
  },
});

async function keepMade(bound: Bound, { result, quoted, cells, file }: Made, scope: Deciding) {
  const kept = file && keepFile(bound.mount, file, scope.mint);
  const named = kept && { artifact_id: kept.artifactId, url: artifactUrl(kept.artifactId, scope) };
  const { events, rowId } = await recordRow(bound, { ...cells, ...named }, scope);
  return {
    events: [...(kept?.events ?? []), ...events],
    answer: (): Begun => ({
      result: { ...named, ...result, row_id: rowId },
      quotes: quoted && bound.impl?.id,
    }),
  };
}
