import Type from "typebox";
import { ArtifactStarred, ArtifactUnstarred } from "../../domain/artifact/events.ts";
import { Star, starId } from "../../domain/artifact/star.ts";
import { Fields, Time, Uuid } from "../../domain/schema.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { write } from "../operation.ts";

export const star = write({
  name: "artifact.star",
  summary: "Star an artifact that you can read.",
  routes: ["POST /v0/artifacts/:artifact/star"],
  access: "account",
  input: Fields({ artifact: ArtifactReference }),
  output: Type.Object({ id: Uuid, starred: Type.Boolean(), starredAt: Time }),
  on: { artifact: artifactSubject },
  async decide({ subject: { id } }, { world, caller, now }) {
    const mark = { accountId: caller.accountId, artifactId: id };
    const earlier = await world.get(Star, starId(mark));
    return {
      events: earlier ? [] : [ArtifactStarred.of(mark)],
      answer: () => ({ id, starred: true, starredAt: earlier?.starredAt ?? now }),
    };
  },
});

export const unstar = write({
  name: "artifact.unstar",
  summary: "Take your star off an artifact.",
  routes: ["DELETE /v0/artifacts/:artifact/star"],
  access: "account",
  input: Fields({ artifact: ArtifactReference }),
  output: Type.Object({ id: Uuid, starred: Type.Boolean() }),
  on: { artifact: artifactSubject },
  async decide({ subject: { id } }, { world, caller }) {
    const mark = { accountId: caller.accountId, artifactId: id };
    return {
      events: (await world.get(Star, starId(mark))) ? [ArtifactUnstarred.of(mark)] : [],
      answer: () => ({ id, starred: false }),
    };
  },
});
