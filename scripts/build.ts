// Bundles the CLI, the engine, PGlite's thread and the text extractor into dist/.
import { chmodSync, readdirSync, rmSync } from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { wireCatalog } from "../src/wire.ts";

/** Small libraries of many files, which take far longer to load than to run. The rest stay in node_modules. */
const BUNDLED = [
  "@noble/curves",
  "@scure/base",
  "lossless-json",
  "lru-cache",
  "sql-template-tag",
  "typebox",
  "uuid",
];

const shared: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: "dist",
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
  logLevel: "warning",
};

/** The CLI reaches the engine's entry points by dynamic import, as the separate files that they are built into. */
const engineApart: Plugin = {
  name: "engine-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /\/src\/[\w-]+\.ts$/, namespace: "file" }, ({ path, kind }) =>
      kind === "dynamic-import"
        ? { path: path.replace(/.*\/(.*)\.ts$/, "./$1.js"), external: true }
        : undefined,
    );
  },
};

const results = await Promise.all([
  build({
    ...shared,
    entryPoints: {
      serve: "src/serve.ts",
      offline: "src/offline.ts",
      "extract-text": "src/extract/program.ts",
      "pglite-worker": "src/db/embedded/worker.ts",
    },
    format: "esm",
    splitting: true,
    metafile: true,
  }),
  // CommonJS, because Node starts it several milliseconds sooner.
  build({
    ...shared,
    entryPoints: { rip: "cli/main.ts" },
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    mainFields: ["module", "main"],
    minify: true,
    metafile: true,
    banner: { js: "#!/usr/bin/env node" },
    define: {
      WIRE_CATALOG: JSON.stringify(JSON.stringify(wireCatalog)),
      VERSION: JSON.stringify(manifest.version),
    },
    plugins: [engineApart],
  }),
]);
chmodSync("dist/rip.cjs", 0o755);

const built = results.flatMap((result) => Object.keys(result.metafile.outputs));
for (const name of readdirSync("dist")) {
  if (!built.includes(`dist/${name}`)) rmSync(`dist/${name}`, { recursive: true });
}
