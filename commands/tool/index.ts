import { execute } from "./execute.ts";
import { submit } from "./submit.ts";

export const toolWrites = [execute, submit];
