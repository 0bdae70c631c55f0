import { publish } from "./publish.ts";
import { update } from "./update.ts";

export const artifactWrites = [publish, update];
