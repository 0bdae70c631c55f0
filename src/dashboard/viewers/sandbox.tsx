import { useEffect, useRef, useState } from "react";
import { webAddress } from "../ui/format.ts";
import type { Viewed } from "./viewed.ts";

/** A drawing is shown whole, where a page scrolls. */
const FITTED =
  "<style>body { margin: 0 } body > svg { display: block; margin: auto; max-width: 100%; max-height: 100vh }</style>";

/** HTML and SVG. The frame has an opaque origin, and is given nothing but the text that it shows. */
export default function Sandbox({ text, blob, title }: Viewed) {
  const markup = blob.type.startsWith("image/svg") ? FITTED + text : text;
  const frame = useRef<HTMLIFrameElement>(null);
  const [link, setLink] = useState<string>();
  useEffect(() => {
    let sent = false;
    function hear({ source, data }: MessageEvent) {
      if (source !== frame.current?.contentWindow) return;
      if (sent) return setLink(webAddress(data?.link));
      sent = true;
      frame.current.contentWindow?.postMessage(markup, "*");
    }
    addEventListener("message", hear);
    return () => removeEventListener("message", hear);
  }, [markup]);
  return (
    <figure className="sandbox">
      <iframe ref={frame} title={title} src="/dashboard/frame" sandbox="allow-scripts" />
      <figcaption className="muted">
        The author made all that is in this frame. Never type a password into it.
        <p role="status">
          {link && (
            <>
              Its link leads to{" "}
              <a href={link} rel="noreferrer" target="_blank">
                {link}
              </a>
            </>
          )}
        </p>
      </figcaption>
    </figure>
  );
}
