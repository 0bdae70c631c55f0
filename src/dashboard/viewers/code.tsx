import { toJsxRuntime } from "hast-util-to-jsx-runtime";
import { common, createLowlight } from "lowlight";
import { useMemo } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import type { Viewed } from "./viewed.ts";

const lowlight = createLowlight(common);

/** Enough of a text to guess its language from. */
const SAMPLE = 2000;

const LIKELY = [
  "typescript",
  "python",
  "bash",
  "sql",
  "go",
  "rust",
  "java",
  "c",
  "ruby",
  "yaml",
  "json",
  "xml",
  "css",
];

export function Highlighted({ text, language = "" }: { text: string; language?: string }) {
  return useMemo(() => {
    const guess = () => lowlight.highlightAuto(text.slice(0, SAMPLE), { subset: LIKELY }).data?.language;
    const name = lowlight.registered(language) ? language : guess();
    return name ? toJsxRuntime(lowlight.highlight(name, text), { Fragment, jsx, jsxs }) : text;
  }, [text, language]);
}

/** The title's extension names the language, where it has one. */
export default function Code({ text, title }: Viewed) {
  return (
    <pre className="plain">
      <Highlighted text={text} language={/\.(\w+)$/.exec(title)?.[1]} />
    </pre>
  );
}
