import Type from "typebox";
import type { Content } from "../../domain/artifact/content.ts";
import { publishText } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { refuse } from "../../domain/errors.ts";
import { unlessExempt } from "../../domain/guard.ts";
import type { Mint } from "../../domain/mint.ts";
import { keptPrivately } from "../../domain/mount/keeping.ts";
import { Fields, Line, Nullable, Time, Uuid } from "../../domain/schema.ts";
import { endSession } from "../../domain/session/end.ts";
import { type SessionRun, type Sitting, sessionIsOpen } from "../../domain/session/guards.ts";
import { Session } from "../../domain/session/state.ts";
import { artifactUrl } from "../../readmodels/artifact/view.ts";
import { referred, type Scope } from "../../readmodels/scope.ts";
import { SessionToken, sessionRunSubject, sittingOf } from "../../readmodels/session/subject.ts";
import { storeText } from "../artifact/store.ts";
import { write } from "../operation.ts";

const Output = Fields({ title: Line(500), content: Type.String(), isPublic: Type.Optional(Type.Boolean()) });

/** No kept answer holds the summary, which may be erased. */
const Ended = Type.Object({ id: Type.String(), alreadyEnded: Type.Boolean() });

const isFinished = ({ session }: SessionRun) => session.endReason === "finished";

const openOrFinished = sessionIsOpen.map((guard) => unlessExempt(isFinished, guard));

export const end = write({
  name: "agent.end",
  summary: "End a session, with a summary and an output if wanted. A repeat answers as the first did.",
  routes: ["POST /v0/agent-sessions/:token/end"],
  access: "account",
  bulky: true,
  input: Fields({
    token: SessionToken,
    summary: Type.Optional(Type.String({ maxLength: 20_000 })),
    sessionOutput: Type.Optional(Output),
  }),
  output: Type.Object({
    run_id: Uuid,
    endedAt: Time,
    alreadyEnded: Type.Boolean(),
    summary: Nullable(Type.String()),
    sessionOutput: Nullable(Type.Object({ publicId: Uuid, url: Type.String(), isPublic: Type.Boolean() })),
  }),
  on: { token: sessionRunSubject },
  guards: openOrFinished,
  runOf: ({ run }) => run.id,
  prepare: async ({ sessionOutput: output }, scope) =>
    output && { ...output, content: await storeText("sessionOutput.content", output.content, scope) },
  async decide({ input: { summary }, subject, prepared }, scope) {
    const alreadyEnded = isFinished(subject);
    const answer = () => ({ id: subject.session.id, alreadyEnded });
    if (alreadyEnded) return { events: [], answer };
    const output = prepared && publishOutput(await sittingOf(subject, scope), prepared, scope.mint);
    const ended = endSession(subject, "finished", { summary, outputId: output?.artifactId });
    return { events: [...(output?.events ?? []), ...ended], answer };
  },
  present: { from: Ended, make: endView },
});

/** It is its author's alone, also on a team mount. */
function publishOutput(
  { agent, mount, session }: Sitting,
  { title, content, isPublic }: { title: string; content: Content; isPublic?: boolean },
  mint: Mint,
) {
  if (agent.manifest.session?.produceSessionOutput === false)
    throw refuse("SESSION_OUTPUT_NOT_PERMITTED", `${agent.slug} does not produce session outputs.`);
  const { keeping, events: filing } = keptPrivately(mount, session.accountId, mint);
  const visibility = isPublic ? "public" : "private";
  const { artifactId, events } = publishText(
    { ...keeping, visibility, type: "markdown", title, content },
    mint,
  );
  return { artifactId, events: [...filing, ...events] };
}

async function endView({ id, alreadyEnded }: Type.Static<typeof Ended>, scope: Scope) {
  const { runId, endedAt, summary, outputId } = await referred(scope.world, Session, id);
  const output = outputId ? await scope.world.get(Artifact, outputId) : undefined;
  return {
    run_id: runId,
    endedAt: endedAt ?? scope.now,
    alreadyEnded,
    summary,
    sessionOutput: output
      ? { publicId: output.id, url: artifactUrl(output.id, scope), isPublic: output.visibility === "public" }
      : null,
  };
}
