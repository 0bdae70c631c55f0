import { probe } from "./probe.ts";
import { add, remove } from "./register.ts";

export const webhookWrites = [add, remove, probe];
