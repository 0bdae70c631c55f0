import { lazy, memo, Suspense } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import gfm from "remark-gfm";
import "./prose.css";

const Highlighted = lazy(async () => ({ default: (await import("./code.tsx")).Highlighted }));

const components: Components = {
  a: ({ href, children, id }) => (
    <a
      id={id}
      href={href || undefined}
      rel="noreferrer"
      target={href?.startsWith("#") ? undefined : "_blank"}
    >
      {children}
    </a>
  ),
  // An image from elsewhere would tell its author who reads the page, and when.
  img: ({ src = "", alt }) =>
    src.startsWith(`${location.origin}/v0/assets/`) ? (
      <img src={src} alt={alt} />
    ) : (
      <a href={src || undefined} rel="noreferrer" target="_blank">
        {alt || "An image"}
      </a>
    ),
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
      <ReactMarkdown remarkPlugins={[gfm]} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
