import { Artifact, Version } from "../domain/artifact/state.ts";
import { artifacts, versions } from "../readmodels/artifact/tables.ts";
import { keep } from "./projection.ts";

export const artifactProjections = [keep(Artifact, artifacts), keep(Version, versions, { cached: false })];
