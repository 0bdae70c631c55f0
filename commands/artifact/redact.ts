import Type from "typebox";
import { VersionRedacted } from "../../domain/artifact/events.ts";
import type { Artifact } from "../../domain/artifact/state.ts";
import { Version } from "../../domain/artifact/version.ts";
import type { Guard } from "../../domain/guard.ts";
import { Fields, Line, Uuid } from "../../domain/schema.ts";
import { oneLine } from "../../domain/text.ts";
import { artifactSubject } from "../../readmodels/artifact/subject.ts";
import type { Subject } from "../../readmodels/subject.ts";
import { write } from "../operation.ts";

interface Redactable {
  version: Version;
  artifact: Artifact;
}

const versionSubject: Subject<Redactable> = {
  kind: "version",
  async find(id, scope) {
    const version = await scope.world.get(Version, id);
    const artifact = version && (await artifactSubject.find(version.artifactId, scope));
    return version && artifact && { version, artifact };
  },
  id: ({ version }) => version.id,
};

const mayRedact: Guard<Redactable> = {
  code: "FORBIDDEN",
  holds: "The caller wrote the version, or owns the artifact.",
  blocks: ({ version, artifact }, { caller }) =>
    ![version.createdBy, artifact.ownerId].includes(caller.accountId) &&
    "Only the version's author or the artifact's owner may redact it.",
};

export const redactVersion = write({
  name: "version.redact",
  summary: "Erase a version's content for good, and keep its place in the history.",
  routes: ["POST /v0/versions/:id/redact"],
  access: "account",
  input: Fields({ id: Uuid, reason: Line(2000) }),
  output: Type.Object({ id: Uuid, artifactId: Uuid, redacted: Type.Boolean() }),
  on: { id: versionSubject },
  guards: [mayRedact],
  explains: ["version"],
  decide({ input, subject: { version } }) {
    const { id, artifactId, redactedAt } = version;
    const reason = oneLine("reason", input.reason);
    return {
      events: redactedAt ? [] : [VersionRedacted.of({ artifactId, versionId: id, reason })],
      answer: () => ({ id, artifactId, redacted: true }),
    };
  },
});
