import { lazy, memo, Suspense } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import slugs from "rehype-slug";
import gfm from "remark-gfm";
import { Anchor, ID_PREFIX, Picture, safeUrl } from "./markdown-links.tsx";
import "./prose.css";

const Highlighted = lazy(async () => ({ default: (await import("./code.tsx")).Highlighted }));

const components: Components = {
  a: Anchor,
  img: Picture,
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} aria-label={checked ? "Done" : "To do"} disabled />
  ),
  code({ className, children }) {
    const language = className?.replace("language-", "");
    return (
      <code>
        <Suspense fallback={children}>
          {language ? <Highlighted text={`${children ?? ""}`} language={language} /> : children}
        </Suspense>
      </code>
    );
  },
};

/** GitHub's Markdown. Any HTML in it is shown as text. */
export default memo(function Markdown({ text }: { text: string }) {
  return (
    <div className="prose">
      <ReactMarkdown
        remarkPlugins={[gfm]}
        rehypePlugins={[[slugs, { prefix: ID_PREFIX }]]}
        urlTransform={safeUrl}
        components={components}
      >
        {text}
      </ReactMarkdown>
    </div>
  );
});
