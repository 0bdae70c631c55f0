import { readFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import ts from "typescript";

/**
 * Node 20 makes `{ ...a, b }` by cloning `a` under a hidden class of its own, which takes ten times as long as
 * building it up, and slows whatever reads it. It does so only where the spread comes first. So this puts
 * something before it that changes nothing.
 */
export const quickSpreads: Plugin = {
  name: "quick-spreads",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const text = readFileSync(path, "utf8");
      if (!/\{\s*\.\.\./.test(text)) return undefined;
      const cuts = [0];
      ts.createSourceFile(path, text, ts.ScriptTarget.Latest).forEachChild(function visit(node) {
        const [first, second] = ts.isObjectLiteralExpression(node) ? node.properties : [];
        if (first && second && ts.isSpreadAssignment(first)) cuts.push(first.pos);
        node.forEachChild(visit);
      });
      const pieces = cuts.map((cut, index) => text.slice(cut, cuts[index + 1]));
      return { loader: "ts", contents: pieces.join("__proto__: Object.prototype,") };
    });
  },
};
