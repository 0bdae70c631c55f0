import { useEffect, useRef } from "react";
import type { Viewed } from "./viewed.ts";

/** HTML and SVG. The frame has an opaque origin, and is given nothing but the text that it shows. */
export default function Sandbox({ text, title }: Viewed) {
  const frame = useRef<HTMLIFrameElement>(null);
  useEffect(() => {
    function send({ source }: MessageEvent) {
      if (source !== frame.current?.contentWindow) return;
      removeEventListener("message", send);
      frame.current.contentWindow?.postMessage(text, "*");
    }
    addEventListener("message", send);
    return () => removeEventListener("message", send);
  }, [text]);
  return (
    <figure className="sandbox">
      <iframe ref={frame} title={title} src="/dashboard/frame" sandbox="allow-scripts" />
      <figcaption className="muted">
        The author made all that is in this frame. Never type a password into it.
      </figcaption>
    </figure>
  );
}
