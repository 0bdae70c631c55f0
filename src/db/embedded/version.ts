import manifest from "../../../package.json" with { type: "json" };

/** PGlite's directory format changes between its minor versions, so a directory records which one made it. */
export const PGLITE_VERSION = manifest.dependencies["@electric-sql/pglite"];

export const VERSION_FILE = "PGLITE_VERSION";
