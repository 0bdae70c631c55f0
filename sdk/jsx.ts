// Compiles and runs a page's `text/babel` scripts, keeping their line numbers.
import { transform } from "sucrase";

const lines = (document.currentScript?.dataset.lines ?? "").split(",").map(Number);

function run(source: string): void {
  const script = document.createElement("script");
  const { code } = transform(source, { transforms: ["jsx"], production: true, disableESTransforms: true });
  script.text = `${code}\n//# sourceURL=${location.href}`;
  document.body.append(script);
}

addEventListener("DOMContentLoaded", () => {
  // A page that has Babel from a CDN compiles itself.
  if ("Babel" in window) return;
  const scripts = document.querySelectorAll('script[type="text/babel"], script[type="text/jsx"]');
  for (const [index, { textContent }] of [...scripts].entries())
    run("\n".repeat(lines[index] ?? 0) + textContent);
});
