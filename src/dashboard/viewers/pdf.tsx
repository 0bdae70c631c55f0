import { useEffect, useRef, useState } from "react";
import { getDocument } from "unpdf/pdfjs";
import { Button } from "../ui/button.tsx";
import { Empty, Loading } from "../ui/loaded.tsx";
import type { Viewed } from "./viewed.ts";

type Pdf = Awaited<ReturnType<typeof getDocument>["promise"]>;

const PAGES_AT_ONCE = 5;

/** Wide enough to be sharp on a dense screen. */
const WIDTH_PX = 1600;

const MOST_HEIGHT_PX = 4000;

/** Drawn here, since a phone's browser has no viewer of its own, and no script in the file is run. */
export default function PdfViewer({ blob }: Viewed) {
  const [pdf, setPdf] = useState<Pdf | Error>();
  const [shown, setShown] = useState(PAGES_AT_ONCE);
  useEffect(() => {
    const task = blob
      .arrayBuffer()
      .then((data) => getDocument({ data, useSystemFonts: true, useWasm: false }));
    task.then(({ promise }) => promise).then(setPdf, (error) => setPdf(new Error(error.message)));
    return () => void task.then((each) => each.destroy());
  }, [blob]);
  if (!pdf) return <Loading />;
  if (pdf instanceof Error) return <Empty title="This PDF could not be read">{pdf.message}</Empty>;
  const numbers = Array.from({ length: Math.min(shown, pdf.numPages) }, (_, index) => index + 1);
  return (
    <div className="stack">
      {numbers.map((number) => (
        <PdfPage key={number} pdf={pdf} number={number} />
      ))}
      {shown < pdf.numPages && (
        <div className="more">
          <Button
            label={`Show more of ${pdf.numPages} pages`}
            onClick={() => setShown(shown + PAGES_AT_ONCE)}
          />
        </div>
      )}
    </div>
  );
}

function PdfPage({ pdf, number }: { pdf: Pdf; number: number }) {
  const drawn = useRef<HTMLCanvasElement>(null);
  const [words, setWords] = useState("");
  useEffect(() => {
    async function draw(canvas: HTMLCanvasElement) {
      const page = await pdf.getPage(number);
      const { width, height } = page.getViewport({ scale: 1 });
      const viewport = page.getViewport({ scale: Math.min(WIDTH_PX / width, MOST_HEIGHT_PX / height) });
      Object.assign(canvas, { width: viewport.width, height: viewport.height });
      await page.render({ canvas, viewport }).promise;
      setWords((await page.getTextContent()).items.map((item) => ("str" in item ? item.str : "")).join(" "));
    }
    if (drawn.current) draw(drawn.current).catch(() => setWords("This page could not be drawn."));
  }, [pdf, number]);
  return (
    <figure>
      <canvas ref={drawn} className="picture" />
      <figcaption className="unseen">{words}</figcaption>
    </figure>
  );
}
