import { clearInbox, unclearInbox } from "./clear.ts";
import { deleteFromInbox } from "./delete.ts";

export const inboxWrites = [clearInbox, unclearInbox, deleteFromInbox];
