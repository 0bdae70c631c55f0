import { sendMessage } from "./send.ts";

export const threadWrites = [sendMessage];
