import { publish } from "./publish.ts";

export const agentWrites = [publish];
