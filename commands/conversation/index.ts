import { InstructionsErased } from "../../domain/conversation/events.ts";
import { Instructions } from "../../domain/conversation/state.ts";
import { Unmounted } from "../../domain/mount/events.ts";
import { cascade } from "../cascade.ts";
import { saveInstructions, setInstructions } from "./instructions.ts";
import { message } from "./message.ts";

export const conversationWrites = [message, setInstructions, saveInstructions];

export const instructionsGoWithMount = cascade(Unmounted, async ({ mountId }, world) =>
  (await world.find(Instructions, { mountId })).map(({ id }) =>
    InstructionsErased.of({ instructionsId: id }),
  ),
);
