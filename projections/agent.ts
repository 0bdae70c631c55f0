import { Agent } from "../domain/agent/state.ts";
import { agents } from "../readmodels/agent/tables.ts";
import { keep } from "./projection.ts";

export const agentProjections = [keep(Agent, agents)];
