// Loads a bundle with the code that the build compiled for it: the CLI, as the `rip` binary, or the engine for an
// offline call. Compiling would cost more than all the rest of a call. Another version of Node rejects the compiled
// form, and compiles the source as usual.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";

/** The build supplies it. */
declare const BUNDLE: string;

const filename = `${__dirname}/${BUNDLE}.js`;
const cachedData = readFileSync(`${__dirname}/${BUNDLE}.cache`);
new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(require, module);
