import { apply, update } from "./apply.ts";
import { approve, reject, revoke } from "./decide.ts";

export const publisherWrites = [apply, update, approve, reject, revoke];
