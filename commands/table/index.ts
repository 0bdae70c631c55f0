import { redact } from "./redact.ts";
import { append, remove, update } from "./rows.ts";

export const tableWrites = [append, update, remove, redact];
