// The `rip` binary. Compiling the CLI would cost more than all the rest of a call, so the build does it.
// Another version of Node rejects the compiled form, and compiles the source as usual.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";

const filename = `${__dirname}/cli.js`;
const cachedData = readFileSync(`${__dirname}/cli.cache`);
new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(require);
