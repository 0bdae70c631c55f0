import { homedir } from "node:os";
import { join } from "node:path";
import { findProgram } from "./scratch.ts";

/** A program on PATH, or among those that `.ci/run` installs from conda-forge. */
export const condaProgram = (name: string) => findProgram(name, [join(homedir(), ".cache/riplog-tools/bin")]);
