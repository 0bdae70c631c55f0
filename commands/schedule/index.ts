import { create, refine } from "./propose.ts";
import { cancel, pause, resume } from "./steer.ts";

export const scheduleWrites = [create, refine, pause, resume, cancel];
