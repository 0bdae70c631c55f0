import Type from "typebox";
import { ownsArtifact } from "../../domain/artifact/guards.ts";
import { archiveArtifact, unarchiveArtifact } from "../../domain/artifact/lifecycle.ts";
import { Fields, Uuid } from "../../domain/schema.ts";
import { ArtifactReference, artifactSubject } from "../../readmodels/artifact/subject.ts";
import { write } from "../operation.ts";

export const archive = write({
  name: "artifact.archive",
  summary: "Take an artifact out of lists and search. It stays readable.",
  routes: ["POST /v0/artifacts/:artifact/archive"],
  access: "account",
  input: Fields({ artifact: ArtifactReference }),
  output: Type.Object({ id: Uuid, state: Type.Literal("archived") }),
  on: { artifact: artifactSubject },
  guards: [ownsArtifact],
  decide: ({ subject }) => ({
    events: archiveArtifact(subject),
    answer: () => ({ id: subject.id, state: "archived" as const }),
  }),
});

export const unarchive = write({
  name: "artifact.unarchive",
  summary: "Bring an archived artifact back into lists and search.",
  routes: ["POST /v0/artifacts/:artifact/unarchive"],
  access: "account",
  input: Fields({ artifact: ArtifactReference }),
  output: Type.Object({ id: Uuid, state: Type.Literal("published") }),
  on: { artifact: artifactSubject },
  guards: [ownsArtifact],
  decide: ({ subject }) => ({
    events: unarchiveArtifact(subject),
    answer: () => ({ id: subject.id, state: "published" as const }),
  }),
});
