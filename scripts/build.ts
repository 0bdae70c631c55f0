// Bundles the CLI, the typed client, the dashboard, the engine, PGlite's thread and the text extractor into dist/.

import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { catalog } from "../src/catalog.ts";
import { pagingOf } from "../src/schema/paging.ts";
import { wireCatalog } from "../src/wire.ts";
import { buildDashboard } from "./build-dashboard.ts";
import { licencesOf } from "./licences.ts";
import { quickSpreads } from "./quick-spreads.ts";

const shared: BuildOptions = {
  bundle: true,
  platform: "node",
  target: "node20",
  outdir: "dist",
  // What is in devDependencies is bundled: small libraries of many files, which take far longer to load than to run,
  // and those that are ES modules only, which a CommonJS bundle could not require.
  external: Object.keys(manifest.dependencies),
  logLevel: "warning",
};

/** The CLI reaches the engine's entry points by dynamic import, as the separate files that they are built into. */
const engineApart: Plugin = {
  name: "engine-apart",
  setup(bundler) {
    bundler.onResolve({ filter: /\/src\/[\w-]+\.ts$/, namespace: "file" }, ({ path, kind }) =>
      kind === "dynamic-import"
        ? {
            path: path.replace(/.*\/(.*)\.ts$/, "./$1.js").replace("offline.js", "offline.cjs"),
            external: true,
          }
        : undefined,
    );
  },
};

/** An offline call has these in its bundle too. */
const LOADED_BY_EVERY_READ = ["async-mutex", "cron-parser", "diff", "entities", "luxon", "pg", "which"];

/** A bundle for `cli/launch.ts`, and its launcher. Both are CommonJS, as Node's ES module loader is slow to start. */
const precompiled = (launcher: string, bundle: string, options: BuildOptions) => [
  build({
    ...shared,
    entryPoints: { [launcher]: "cli/launch.ts" },
    outExtension: { ".js": ".cjs" },
    format: "cjs",
    metafile: true,
    banner: { js: "#!/usr/bin/env node" },
    define: { BUNDLE: JSON.stringify(bundle) },
  }),
  build({
    ...shared,
    ...options,
    format: "cjs",
    supported: { "dynamic-import": false },
    minify: true,
    legalComments: "none",
    metafile: true,
    banner: { js: "(function (require, module) {" },
    footer: { js: "})" },
  }),
];

const WIRE_CATALOG = JSON.stringify(JSON.stringify(wireCatalog));

const paging = catalog.map((operation) => {
  const found = pagingOf(operation);
  return [operation.name, found && { ...found, item: undefined }];
});

const bundling = Promise.all([
  build({
    ...shared,
    entryPoints: { index: "client/index.ts" },
    format: "esm",
    metafile: true,
    define: { WIRE_CATALOG, PAGING: JSON.stringify(Object.fromEntries(paging)) },
  }),
  build({
    ...shared,
    entryPoints: {
      serve: "src/serve.ts",
      backup: "src/backup.ts",
      "mcp-alone": "src/mcp-alone.ts",
      schemas: "src/schemas.ts",
      scenario: "src/scenario.ts",
      "extract-text": "src/extract/program.ts",
      "pglite-worker": "src/db/embedded/worker.ts",
    },
    format: "esm",
    splitting: true,
    metafile: true,
    plugins: [quickSpreads],
  }),
  build({
    entryPoints: [
      ...["sdk", "react", "jsx", "witness", "probe"].map((name) => ({
        in: `sdk/${name}.ts`,
        out: `surface-${name}`,
      })),
      { in: "docs/surface-sdk.md", out: "surface-guide" },
    ],
    loader: { ".md": "copy" },
    bundle: true,
    minify: true,
    outdir: "dist",
    logLevel: "warning",
    metafile: true,
  }),
  ...precompiled("rip", "cli", {
    entryPoints: { cli: "cli/main.ts" },
    mainFields: ["module", "main"],
    define: { WIRE_CATALOG, VERSION: JSON.stringify(manifest.version) },
    plugins: [engineApart],
  }),
  ...precompiled("offline", "engine", {
    entryPoints: { engine: "src/offline.ts" },
    external: shared.external?.filter((name) => !LOADED_BY_EVERY_READ.includes(name)).concat("pg-native"),
    // Without a `navigator`, `pg` loads all of `fetch` to find out where it runs.
    define: { "import.meta.url": "module.filename", navigator: '{"userAgent":"Node.js"}' },
    plugins: [quickSpreads],
  }),
]);
// The compiler is loaded while the bundler, which is another process, is at work.
const [results, { declarations }, dashboard] = await Promise.all([
  bundling,
  import("./declarations.ts"),
  buildDashboard(wireCatalog),
]);
for (const [path, text] of Object.entries(declarations)) writeFileSync(path, text);
writeFileSync("dist/LICENSES.txt", licencesOf([...results, dashboard].map(({ metafile }) => metafile)));
chmodSync("dist/rip.cjs", 0o755);

execFileSync(process.execPath, ["--import", "tsx", "scripts/rehearse.ts"], {
  stdio: ["ignore", "ignore", "inherit"],
});

const built = [
  "dist/dashboard",
  "dist/LICENSES.txt",
  "dist/cli.cache",
  "dist/engine.cache",
  ...Object.keys(declarations),
  ...results.flatMap((result) => Object.keys(result.metafile.outputs)),
];
for (const name of readdirSync("dist")) {
  if (!built.includes(`dist/${name}`)) rmSync(`dist/${name}`, { recursive: true });
}
