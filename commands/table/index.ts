import { append } from "./append.ts";

export const tableWrites = [append];
