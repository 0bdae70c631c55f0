// Bundles each test file into dist-test/. Through tsx, every one of them would spend seconds loading the source.
import { readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";
import manifest from "../package.json" with { type: "json" };

/** A file finds its neighbours from where it was written, and not from its bundle. */
const keepPlace: Plugin = {
  name: "keep-place",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents: readFileSync(path, "utf8")
        .replaceAll("import.meta.dirname", () => JSON.stringify(dirname(path)))
        .replaceAll("import.meta.url", () => JSON.stringify(pathToFileURL(path))),
    }));
  },
};

const packages = Object.keys({ ...manifest.dependencies, ...manifest.devDependencies });

rmSync("dist-test", { recursive: true, force: true });
await build({
  entryPoints: ["./test/**/*.test.ts"],
  outbase: "test",
  outdir: "dist-test",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  sourcemap: true,
  sourcesContent: false,
  external: packages.filter((name) => name !== "typebox"),
  plugins: [keepPlace],
  logLevel: "warning",
});
