import { Publisher } from "../domain/publisher/state.ts";
import { publishers } from "../readmodels/publisher/tables.ts";
import { keep } from "./projection.ts";

export const publisherProjections = [keep(Publisher, publishers)];
