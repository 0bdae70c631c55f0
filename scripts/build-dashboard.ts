import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const SOURCE = "src/dashboard";
const BUILT = "dist/dashboard";
const ASSETS = `${BUILT}/assets`;

/** Bundles the dashboard: a small entry, and a file for each page and viewer, named by its content. */
export async function buildDashboard(define: Record<string, string>): Promise<void> {
  rmSync(ASSETS, { recursive: true, force: true });
  mkdirSync(ASSETS, { recursive: true });
  for (const page of ["index.html", "frame.html"]) copyFileSync(join(SOURCE, page), join(BUILT, page));
  await build({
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
    define,
    logLevel: "warning",
  });
  for (const name of readdirSync(ASSETS, { recursive: true, encoding: "utf8" })) {
    const path = join(ASSETS, name);
    // The entry's style sheet has the styles of every page already.
    if (/^hashed.*\.css$/.test(name)) rmSync(path);
    else if (/\.(js|css)$/.test(name)) writeFileSync(`${path}.gz`, gzipSync(readFileSync(path)));
  }
}
