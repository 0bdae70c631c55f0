import Type from "typebox";
import { partOf } from "../../domain/agent/parts.ts";
import { type Content, contentOf } from "../../domain/artifact/content.ts";
import { ArtifactPatched } from "../../domain/artifact/events.ts";
import { addVersion, publishText } from "../../domain/artifact/publish.ts";
import { Artifact } from "../../domain/artifact/state.ts";
import { assertFits, USUAL_BYTES } from "../../domain/memory/size.ts";
import { assertRevision, ExpectedRevision } from "../../domain/revision.ts";
import { Fields, Line, Slug } from "../../domain/schema.ts";
import { type Sitting, sessionIsLive } from "../../domain/session/guards.ts";
import { oneLine } from "../../domain/text.ts";
import { ThemeRestored, ThemeStarted } from "../../domain/theme/events.ts";
import { assertRoom, pin, themeLayer, themesEnabled } from "../../domain/theme/rules.ts";
import type { Theme } from "../../domain/theme/state.ts";
import { currentVersion } from "../../readmodels/artifact/content.ts";
import { referred } from "../../readmodels/scope.ts";
import { SessionToken, sessionSubject } from "../../readmodels/session/subject.ts";
import { activeThemes, findTheme } from "../../readmodels/theme/lookup.ts";
import { ThemeName, ThemeView, themeView } from "../../readmodels/theme/view.ts";
import { storeText } from "../artifact/store.ts";
import { type Deciding, write } from "../operation.ts";

interface Change {
  slug: string;
  title?: string;
  content?: Content;
  expectedRevision?: number;
}

export const upsert = write({
  name: "agent.theme.upsert",
  summary: "Start a theme, or set its state. One that was archived becomes active again.",
  routes: ["POST /v0/agent-sessions/:token/theme-upserts"],
  access: "account",
  input: Fields({
    token: SessionToken,
    slug: Slug,
    summary: Type.Optional(Type.String({ description: "Without it, a new theme starts as the starter." })),
    name: Type.Optional(Line(200)),
    isCurrent: Type.Optional(Type.Boolean()),
    expectedRevision: ExpectedRevision,
  }),
  output: ThemeView,
  on: { token: sessionSubject },
  guards: [...sessionIsLive, themesEnabled],
  runOf: ({ run }) => run.id,
  async prepare({ slug, name, summary, expectedRevision }, scope): Promise<Change> {
    assertFits("summary", Buffer.byteLength(summary ?? ""), USUAL_BYTES);
    const content = summary === undefined ? undefined : await storeText("summary", summary, scope);
    return { slug, title: name && oneLine("name", name), content, expectedRevision };
  },
  async decide({ input: { isCurrent }, subject, prepared: change }, scope) {
    const active = await activeThemes(subject.mount, scope);
    const theme = await findTheme(subject.mount, change.slug, scope);
    if (!theme || theme.archivedAt) assertRoom(active);
    const { themeId, events } = await (theme ? revise(theme, change, scope) : start(subject, change, scope));
    const pinning = isCurrent === undefined ? [] : pin(themeId, isCurrent, scope.caller.accountId, active);
    return {
      events: [...events, ...pinning],
      answer: () => ({ mount: subject.mount.id, slug: change.slug }),
    };
  },
  present: { from: ThemeName, make: themeView },
});

/** The starter, where the manifest names one, is the state's first version. */
async function start({ agent, mount, session }: Sitting, change: Change, { world, mint }: Deciding) {
  const { slug, title = slug, content } = change;
  assertRevision({ revision: 0 }, change.expectedRevision);
  const { partition, keep } = themeLayer(mount, session.accountId);
  const { keeping, events: filing } = keep(mint);
  const starterId = partOf(agent, "theme-starter")?.artifactId;
  const starter = starterId ? await currentVersion(world, starterId) : undefined;
  const first = contentOf(starter ?? content);
  const { artifactId, events } = publishText({ ...keeping, type: "markdown", title, content: first }, mint);
  const begun = { id: artifactId, revision: 1, lastVersion: 1 };
  const second = starter && content ? addVersion(begun, { type: "markdown", content }, mint).events : [];
  const themeId = mint.id();
  const started = ThemeStarted.of({ themeId, mountId: mount.id, partition, slug, artifactId });
  return { themeId, events: [...filing, ...events, ...second, started] };
}

async function revise({ id: themeId, artifactId, archivedAt }: Theme, change: Change, scope: Deciding) {
  const { title, content } = change;
  const state = await referred(scope.world, Artifact, artifactId);
  assertRevision(state, change.expectedRevision);
  const events = [
    ...(archivedAt ? [ThemeRestored.of({ themeId })] : []),
    ...(title && title !== state.title ? [ArtifactPatched.of({ artifactId, title })] : []),
    ...(content ? addVersion(state, { type: "markdown", content }, scope.mint).events : []),
  ];
  return { themeId, events };
}
