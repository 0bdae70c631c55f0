import Type from "typebox";
import { invalid, refuse } from "../../domain/errors.ts";
import { Count, Fields, JsonObject, Line, Nullable, Uuid } from "../../domain/schema.ts";
import { sessionIsLive } from "../../domain/session/guards.ts";
import { PROVENANCES, ToolResultSubmitted } from "../../domain/tool/events.ts";
import { Submission } from "../../domain/tool/state.ts";
import { sessionSubject } from "../../readmodels/session/subject.ts";
import { write } from "../operation.ts";
import { bindingFields, boundTool, unavailable } from "./binding.ts";
import { takeIn } from "./take-in.ts";

const view = ({ rowIds, duplicates, artifactId }: Omit<Submission, "id" | "payloadFingerprint">) => ({
  inserted: rowIds.length,
  duplicates,
  row_ids: rowIds,
  artifact_id: artifactId,
});

export const submit = write({
  name: "agent.tool-submit",
  summary: "Record the result of a tool that the harness ran.",
  routes: ["POST /v0/agent-sessions/:token/tool-submit"],
  access: "account",
  bulky: true,
  input: Fields({
    ...bindingFields,
    payload: JsonObject,
    provenanceSource: Type.Optional(Type.String({ description: `A claim: ${PROVENANCES.join(", ")}.` })),
    provenanceNonce: Type.Optional(Line(200)),
  }),
  output: Type.Object({
    inserted: Count,
    duplicates: Count,
    row_ids: Type.Array(Uuid),
    artifact_id: Nullable(Uuid),
  }),
  on: { token: sessionSubject },
  guards: sessionIsLive,
  runOf: ({ run }) => run.id,
  prepare({ payload, provenanceSource = "harness" }, { secrets }) {
    const claimedSource = PROVENANCES.find((source) => source === provenanceSource);
    if (claimedSource)
      return { claimedSource, payloadFingerprint: secrets.fingerprint(JSON.stringify(payload)) };
    throw invalid("provenanceSource", `must be one of ${PROVENANCES.join(", ")}`, "INVALID_PROVENANCE");
  },
  async decide({ input: { bind, payload, provenanceNonce: nonce }, subject, prepared }, scope) {
    const { world, secrets, mint } = scope;
    const bound = await boundTool(subject, bind, world);
    if (!bound.impl) throw unavailable(bound.tool);
    if (bound.impl.mode === "backend")
      throw refuse(
        "TOOL_MODE_REJECTS_SUBMIT",
        `In this session ${bind} is ${bound.impl.id}, which the server runs.`,
      );

    // Harnesses use the time as a nonce, so one says nothing outside its session and its tool.
    const submissionId = nonce
      ? secrets.fingerprint(JSON.stringify([subject.run.id, bind, nonce]))
      : mint.id();
    const first = nonce && (await world.get(Submission, submissionId));
    if (first && first.payloadFingerprint !== prepared.payloadFingerprint)
      throw refuse("TOOL_NONCE_REUSED", `That nonce has been used on ${bind} with another payload.`);
    if (first) return { events: [], answer: () => view(first) };

    const { events, ...taken } = await takeIn(bound, payload, scope);
    const submitted = ToolResultSubmitted.of({
      submissionId,
      mountId: bound.mount.id,
      bind,
      ...prepared,
      ...taken,
    });
    return { events: [...events, submitted], answer: () => view(taken) };
  },
});
