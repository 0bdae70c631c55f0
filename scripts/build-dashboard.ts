import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import type { WireOperation } from "../src/wire.ts";

const SOURCE = "src/dashboard";
const BUILT = "dist/dashboard";
const ASSETS = `${BUILT}/assets`;

/** Every page carries the catalog, so it has only the operations that the dashboard and its Surfaces name. */
function named(catalog: Record<string, WireOperation>) {
  const sources = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => readFileSync(join(SOURCE, name), "utf8"))
    .join();
  return Object.fromEntries(
    Object.entries(catalog)
      .filter(([name]) => sources.includes(`"${name}"`) || name.startsWith("surface."))
      .map(([name, { kind, routes }]) => [name, { kind, routes }]),
  );
}

/** Bundles the dashboard: a small entry, and a file for each page and viewer, named by its content. */
export async function buildDashboard(catalog: Record<string, WireOperation>) {
  rmSync(ASSETS, { recursive: true, force: true });
  mkdirSync(ASSETS, { recursive: true });
  for (const page of ["index.html", "frame.html"]) copyFileSync(join(SOURCE, page), join(BUILT, page));
  const result = await build({
    entryPoints: [`${SOURCE}/main.tsx`, `${SOURCE}/icon.svg`],
    outdir: ASSETS,
    chunkNames: "hashed/[name]-[hash]",
    assetNames: "hashed/[name]-[hash]",
    loader: { ".svg": "copy", ".woff2": "file" },
    bundle: true,
    splitting: true,
    format: "esm",
    target: ["chrome123", "firefox128", "safari17.5"],
    minify: true,
    legalComments: "eof",
    metafile: true,
    // Markdown's parser would otherwise decode `&amp;` through `innerHTML`, which the pages' policy forbids.
    conditions: ["worker", "module"],
    define: { WIRE_CATALOG: JSON.stringify(JSON.stringify(named(catalog))) },
    logLevel: "warning",
  });
  for (const name of readdirSync(ASSETS, { recursive: true, encoding: "utf8" })) {
    const path = join(ASSETS, name);
    // The entry's style sheet has the styles of every page already.
    if (/^hashed.*\.css$/.test(name)) rmSync(path);
    else if (/\.(js|css)$/.test(name)) writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
  }
  return result;
}
