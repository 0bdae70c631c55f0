import type { ErrorCode } from "../errors.ts";
import type { Problem } from "../problems.ts";

export interface Fault extends Problem {
  code: ErrorCode;
}

export type Path = Problem["path"];

export const fault = (path: Path, message: string, code: ErrorCode = "INVALID_MANIFEST"): Fault => ({
  code,
  path,
  message,
});

export const unless = (holds: unknown, ...problem: Parameters<typeof fault>) =>
  holds ? [] : [fault(...problem)];
