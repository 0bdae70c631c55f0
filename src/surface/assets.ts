import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

/** The scripts that a surface may load, each from `/surface/lib/<name>`. */
export const LIBRARIES = ["sdk.js", "react.js", "jsx.js"];

export const LIBRARY_PATH = "/surface/lib/";

/** A file that the build made from `sdk/`, or the guide. */
export const asset = (name: string) =>
  readFile(createRequire(import.meta.url).resolve(`#surface/${name}`), "utf8");
